import Catalog
import Library
import Platform

/// Reads Blossom's own JSON. Each item is decoded alone, so that a bad one does not stop the others.
struct BlossomJSONReader {
  let draft: ImportDraft

  init(_ draft: ImportDraft) { self.draft = draft }

  var log: ReadingLog { draft.log }

  func read(_ text: Bytes) throws(FileError) {
    let library: ExportedLibrary
    do { library = try Self.library(in: Data(text)) } catch {
      throw error as? FileError ?? Self.refusal(for: error)
    }
    log.recognise(format: "Blossom")
    for list in library.lists { try draft.add(list) }
    try add(library.dismissed)
    let entries: [Result<ExportedEntry, any Error>] = library.entries
    // Blossom writes a line before the items, one for each, and one after. In any other layout they go by number.
    let hasItemALine = text.split(separator: UInt8(ascii: "\n")).count == entries.count + 2
    for (index, entry) in entries.enumerated() {
      let place: ImportReport.Place = hasItemALine ? .line(index + 2) : .item(index + 1)
      switch entry {
      case .failure(let error): try log.skip(place, "It is not an item: \(Self.cause(of: error)).")
      case .success(let entry): try add(entry, at: place)
      }
    }
  }

  /// Plain JSON comes first, since the JSON5 that takes a hand-edited file refuses a note with `\u0000` in it.
  private static func library(in data: Data) throws -> ExportedLibrary {
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .iso8601
    do { return try decoder.decode(ExportedLibrary.self, from: data) } catch is DecodingError {
      decoder.allowsJSON5 = true
      return try decoder.decode(ExportedLibrary.self, from: data)
    }
  }

  private func add(_ entry: ExportedEntry, at place: ImportReport.Place) throws(FileError) {
    let item = entry.item.value.sanitised
    guard Kind.saveable.contains(item.kind), !item.name.isEmpty else {
      return try log.skip(place, "It has no name, or is of a kind that Downloads does not hold.")
    }
    guard !item.name.isTooLongToKeep, entry.guess?.name.isTooLongToKeep != true else {
      return try log.skip(place, "Its name is longer than 100,000 characters.")
    }
    var row = ImportRow(item: item)
    row.watchAgain = entry.watchAgain ?? false
    row.scope = .entry
    row.isTakenOffWatchlist = entry.offWatchlist ?? false
    row.added = moment(entry.added, at: place)
    row.rating = rating(entry.rating, at: place)
    row.ratedBy = Self.label(entry.ratedBy)
    row.keptWithUnplaced = entry.keptWithUnplaced
    row.note = log.checked(note: entry.note, at: place)
    row.otherIDs = [TitleID](written: entry.item.foreignIDs + (entry.otherIDs ?? []))
    row.exportedID = entry.record.flatMap(RecordID.init(base36:))
    row.guess = entry.guess
    row.guess?.year = entry.guess?.year.flatMap(Item.possibleYear)
    if row.provenIDs.isEmpty { row.guess = nil }
    row.viewings = viewings(of: entry, at: place)
    readState(of: entry, into: &row.show, at: place)
    row.places = try places(of: entry, at: place)
    try draft.add(row)
  }

  private func moment(_ written: Date?, at place: ImportReport.Place) -> Date? {
    guard let written, !ImportRow.possibleAdded.contains(Int(written.timeIntervalSince1970)) else { return written }
    log.leaveOut(written.ISO8601Format(), at: place, expected: "a date on which it was saved")
    return nil
  }

  private func add(_ dismissed: [ImportedDismissal]) throws(FileError) {
    guard draft.batch.dismissals.count + dismissed.count <= ImportBatch.rowLimit else { throw .tooManyRows }
    var lost = 0
    for var dismissal in dismissed {
      dismissal.ids = [TitleID](written: dismissal.ids).map(\.text)
      // The name only helps to recognise the title, so a part of it will do.
      dismissal.name = dismissal.name.map { String($0.prefix(ImportRow.nameLimit)).singleLine }
      dismissal.year = dismissal.year.flatMap(Item.possibleYear)
      if dismissal.ids.isEmpty {
        lost += 1
      } else {
        draft.batch.dismissals.append(dismissal)
      }
    }
    if lost > 0 { log.note("Left out \(counted(lost, "dismissed title")) with no id such as tmdb:movie:603.") }
  }

  /// Whole JSON that does not begin as Blossom's does is not damaged, but of another format.
  private static func refusal(for error: any Error) -> FileError {
    switch error as? DecodingError {
    case .keyNotFound(let key, _) where key.stringValue == "format": .unreadFormat(.otherJSON)
    case .typeMismatch(_, let context) where context.codingPath.isEmpty: .unreadFormat(.otherJSON)
    default: .brokenJSON(cause(of: error))
    }
  }

  private static func cause(of error: any Error) -> String {
    switch error as? DecodingError {
    case .keyNotFound(let key, _): "\(key.stringValue.quoted) is missing"
    case .typeMismatch(_, let context), .valueNotFound(_, let context), .dataCorrupted(let context):
      field(in: context).map { "\($0.quoted) has a wrong value" } ?? "it is cut short, nested too deep, or other JSON"
    default: "it is unreadable"
    }
  }

  /// A date that does not parse is reported with no field of its own.
  private static func field(in context: DecodingError.Context) -> String? {
    if context.debugDescription.contains("date string") { return "added" }
    return context.codingPath.last { $0.intValue == nil }?.stringValue
  }
}

private struct ExportedLibrary: Decodable {
  private enum CodingKeys: CodingKey {
    case format, version, items, lists, dismissed
  }

  /// Decodes whatever happens, so that the list moves on to the next.
  private struct Element: Decodable {
    let entry: Result<ExportedEntry, any Error>

    init(from decoder: any Decoder) {
      entry = Result { try ExportedEntry(from: decoder) }
    }
  }

  let entries: [Result<ExportedEntry, any Error>]
  let lists: [ImportedList]
  let dismissed: [ImportedDismissal]

  init(from decoder: any Decoder) throws {
    let container: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    guard try container.decode(String.self, forKey: .format) == ExportedEntry.format else {
      throw FileError.unreadFormat(.otherJSON)
    }
    guard try container.decode(Int.self, forKey: .version) <= ExportedEntry.version else {
      throw FileError.newerExport
    }
    guard try container.nestedUnkeyedContainer(forKey: .items).count ?? 0 <= ImportBatch.rowLimit else {
      throw FileError.tooManyRows
    }
    entries = try container.decode([Element].self, forKey: .items).map(\.entry)
    lists = try container.decodeIfPresent([ImportedList].self, forKey: .lists) ?? []
    dismissed = try container.decodeIfPresent([ImportedDismissal].self, forKey: .dismissed) ?? []
  }
}
