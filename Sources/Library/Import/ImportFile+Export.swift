import Catalog
import Platform

/// Blossom's own JSON. Each item is decoded alone, so that a bad one costs only itself and memory stays low.
extension ImportFile {
  private struct Heading: Decodable {
    let format: String
    let version: Int
  }

  private struct Contents: Decodable {
    let items: [Int]
  }

  mutating func readExport(_ text: Bytes) throws(ImportError) {
    let outline: JSONOutline = try JSONOutline(text)
    let decoder: JSONDecoder = JSONDecoder()
    decoder.allowsJSON5 = true
    decoder.dateDecodingStrategy = .iso8601
    let positions: [Int]
    do {
      let heading: Heading = try decoder.decode(Heading.self, from: outline.skeleton)
      guard heading.format == ExportedEntry.format else { throw ImportError.brokenJSON("its format is another") }
      guard heading.version <= ExportedEntry.version else { throw ImportError.newerExport }
      positions = try decoder.decode(Contents.self, from: outline.skeleton).items
    } catch {
      throw error as? ImportError ?? .brokenJSON(Self.cause(of: error))
    }
    rows.reserveCapacity(min(positions.count, Self.rowLimit))
    for position in positions {
      guard let element = outline.elements[safe: position] else { throw .brokenJSON("“items” holds a stray number") }
      switch Result(catching: { try decoder.decode(ExportedEntry.self, from: Data(text[element.range])) }) {
      case .failure(let error): try skip(line: element.line, "It is not an item: \(Self.cause(of: error)).")
      case .success(let entry): try add(entry, line: element.line)
      }
    }
  }

  private mutating func add(_ entry: ExportedEntry, line: Int) throws(ImportError) {
    let item: Item = entry.item.sanitised
    guard Kind.saveable.contains(item.kind), !item.name.isEmpty else {
      return try skip(line: line, "It has no name, or is of a kind that Downloads does not hold.")
    }
    var row: ImportRow = ImportRow(item: item, added: entry.added, watchAgain: entry.watchAgain ?? false)
    row.isWatched = entry.watched ?? (entry.watchedOn != nil)
    row.watchedOn = row.isWatched ? entry.watchedOn : nil
    if let rating = entry.rating {
      if (1...10).contains(rating) {
        row.rating = rating
      } else {
        leaveOut("\(rating)", line: line, expected: "a rating from 1 to 10")
      }
    }
    try add(row)
  }

  private static func cause(of error: any Error) -> String {
    switch error as? DecodingError {
    case .keyNotFound(let key, _): "\(key.stringValue.quoted) is missing"
    case .typeMismatch(_, let context), .valueNotFound(_, let context), .dataCorrupted(let context):
      context.codingPath.last.map { "\($0.stringValue.quoted) has a wrong value" } ?? "it is cut short, or other JSON"
    default: "it is unreadable"
    }
  }
}

/// A JSON document with the objects in its second-level arrays cut out, and their numbers left in their place.
private struct JSONOutline {
  private(set) var skeleton: Data = Data()
  private(set) var elements: [(range: Range<Int>, line: Int)] = []

  init(_ text: Bytes) throws(ImportError) {
    var open: Bytes = []
    var (line, copied): (Int, Int) = (1, 0)
    var element: (start: Int, line: Int)?
    var (isInString, isEscaped): (Bool, Bool) = (false, false)
    for (index, byte) in text.enumerated() {
      switch Unicode.Scalar(byte) {
      case "\n": (line, isInString, isEscaped) = (line + 1, false, false)
      case _ where isEscaped: isEscaped = false
      case "\\": isEscaped = isInString
      case "\"": isInString.toggle()
      case _ where isInString: break
      case "{", "[":
        open.append(byte)
        guard open.count <= 64 else { throw .brokenJSON("it is nested over 64 deep") }
        if open.elementsEqual("{[{".utf8) { element = (index, line) }
      case "}", "]":
        _ = open.popLast()
        guard open.count == 2, let found = element else { break }
        guard elements.count < ImportFile.rowLimit else { throw .tooManyRows }
        skeleton += text[copied..<found.start] + String(elements.count).utf8
        elements.append((found.start..<index + 1, found.line))
        (copied, element) = (index + 1, nil)
      default: break
      }
    }
    skeleton += text[copied...]
  }
}

extension Item {
  /// With only such text, numbers and addresses as a service's reply could have given.
  fileprivate var sanitised: Item {
    var item: Item = self
    (item.name, item.overview, item.genres) = (name.singleLine, overview.paragraphs, genres.map(\.singleLine))
    (item.byline, item.originalName, item.note) = (byline?.singleLine, originalName?.singleLine, note?.singleLine)
    (item.url, item.mediaURL) = (url?.asWebAddress, mediaURL?.asWebAddress)
    (item.picture, item.largePicture) = (picture?.ifSound, largePicture?.ifSound)
    item.year = year.flatMap { (1...9999).contains($0) ? $0 : nil }
    item.rating = rating.flatMap { (0...10).contains($0) ? $0 : nil }
    item.aliases = Array(aliases.prefix(64))
    return item
  }
}

extension Picture {
  fileprivate var ifSound: Picture? {
    let isSound: Bool = (0.01...100).contains(aspect) && widths.allSatisfy((1...100_000).contains)
    return isSound && template.asWebAddress != nil && fallback?.asWebAddress == fallback ? self : nil
  }
}
