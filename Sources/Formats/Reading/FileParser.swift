import Library
import Platform

extension ImportBatch {
  /// Reads a file of any format that Blossom knows. `path` may also be a folder, or `/dev/stdin`.
  package init(contentsOf path: String, options: ImportOptions = .init()) throws(FileError) {
    self = try FileParser.read(path, options: options)
    revivesDeleted = options.revivesDeleted
    source = if path == "/dev/stdin" { ViewingSource.pipe } else { path.fileName }
  }
}

/// Tells a file's format from its contents, and hands it to that format's reader.
struct FileParser {
  let options: ImportOptions
  let draft: ImportDraft

  private init(options: ImportOptions) {
    self.options = options
    draft = ImportDraft(dateOrder: options.dateOrder)
  }

  var log: ReadingLog { draft.log }

  static func read(_ path: String, options: ImportOptions) throws(FileError) -> ImportBatch {
    let bytes: Bytes
    do { bytes = try Files.read(path, limit: ImportBatch.sizeLimit) } catch {
      guard error == .isAFolder else { throw FileError(reading: path, error) }
      return try parse(FileBundle(folder: path), options: options)
    }
    guard path == "/dev/stdin" else { return try parse(bytes, named: path, options: options) }
    // Where standard input is a file, that file's name still tells what it holds.
    return try parse(bytes, named: Files.realPath(of: path) ?? path, options: options)
  }

  /// The name only tells apart files of one format that have the same shape.
  static func parse(_ bytes: Bytes, named name: String, options: ImportOptions = .init()) throws(FileError)
    -> ImportBatch
  {
    guard bytes.count <= ImportBatch.sizeLimit else { throw .tooLarge }
    if ZipArchive.recognises(bytes) { return try parse(ZipArchive.bundle(in: bytes), named: name, options: options) }
    if let format = UnreadFormat(startingWith: bytes) { throw .unreadFormat(format) }
    let parser = FileParser(options: options)
    try parser.readText(bytes, named: name)
    return parser.draft.finish()
  }

  static func parse(_ bundle: FileBundle, named name: String = "", options: ImportOptions = .init()) throws(FileError)
    -> ImportBatch
  {
    if let format = UnreadFormat(paths: bundle.unreadPaths) { throw .unreadFormat(format) }
    let parser = FileParser(options: options)
    if let workbook = try Workbook(bundle.members) {
      try parser.read(workbook, named: name)
    } else {
      try parser.read(bundle)
    }
    return parser.draft.finish()
  }

  func readText(_ bytes: Bytes, named path: String) throws(FileError) { try read(text: decode(bytes), named: path) }

  /// `heading` is a sheet's name, which may say what its titles are.
  func read(text: Bytes, named path: String, under heading: String = "") throws(FileError) {
    // Naming the columns says that the table is the user's own, whatever it looks like.
    if options.columns == nil, let part = ExportPart(text, path: path, member: log.member) {
      return try readKnown([part])
    }
    let name: String = path.fileName.lowercased()
    let start: String = String(decoding: text.drop { $0 <= 0x20 }.prefix(200), as: UTF8.self).lowercased()
    if let format = UnreadFormat(xml: start) { throw .unreadFormat(format) }
    guard !["<!doctype", "<html", "%pdf", "{\\rtf"].contains(where: start.hasPrefix) else { throw .notAList }
    let dense: String = start.filter { !$0.isWhitespace }
    if name.hasSuffix(".json") || dense == "[]" || ["{\"", "{}", "[{", "[\""].contains(where: dense.hasPrefix) {
      try BlossomJSONReader(draft).read(text)
    } else {
      try readOwn(text, named: name, under: heading)
    }
  }

  func readKnown(_ parts: [ExportPart]) throws(FileError) {
    for format in KnownFormat.allCases {
      let own: [ExportPart] = parts.filter { $0.format == format }
      guard !own.isEmpty else { continue }
      log.recognise(format: format.rawValue)
      let reading = ExportReading(of: own, into: draft, profile: options.profile)
      try draft.attributing(to: format.witness) { () throws(FileError) in
        do { try format.reader.init(reading).read(own) } catch { throw error as? FileError ?? .notAList }
      }
      reading.finish(own)
    }
  }

  /// The text of the file that is being read, in UTF-8.
  func decode(_ bytes: Bytes) throws(FileError) -> Bytes {
    let text: Bytes
    do { text = try options.encoding.decode(bytes) } catch {
      // No choice of encoding would help with a picture or a spreadsheet's own format.
      if error.encoding == .utf8 && Self.isBinary(bytes) { throw .notText }
      throw .undecodable(file: log.member, error)
    }
    guard !Self.isBinary(text) else { throw .notText }
    return text
  }

  /// What no service wrote: a person's own table, or a list in Markdown, org or plain text.
  private func readOwn(_ text: Bytes, named name: String, under heading: String) throws(FileError) {
    let choices = try ColumnChoices(options.columns)
    let section = ListSection(heading: heading, inside: ListSection())
    if section.status?.isWatched == true { log.note(ListSection.remark(onWatched: heading)) }
    if var table = TitleTable.find(in: text, named: name, choices: choices, into: draft) {
      if !heading.isEmpty && table.layout == .own { table.section = section }
      try table.read()
      return
    }
    let outline = try ListOutline(text, named: name)
    if !outline.hasTables {
      let isTable = !outline.hasMarkup && Self.looksLikeTable(text, named: name)
      if isTable || !choices.all.isEmpty { throw .columns(TitleTable.problem(with: text, choices: choices)) }
    }
    var reader = ListReader(outline, inside: section, choices: choices, into: draft)
    try reader.read()
  }

  /// The first lines hold some header, or all have the same columns, and those are not just a name and a year.
  private static func looksLikeTable(_ text: Bytes, named name: String) -> Bool {
    CSVReader.delimiters.contains { delimiter in
      let records: [[String]] = Array(CSVReader(text, delimiter: delimiter).prefix(5)).map(\.cells)
      guard let first = records.first else { return false }
      let headers: ArraySlice<[String]> = records.prefix(name.hasSuffix(".txt") ? 1 : 5)
      if headers.contains(where: TitleTable.looksLikeHeader) { return true }
      guard !name.hasSuffix(".txt"), records.count > 1, records.allSatisfy({ $0.count == first.count }) else {
        return false
      }
      // In `Arrival (2016, Villeneuve)` the comma parts no columns.
      if records.allSatisfy({ $0[0].contains("(") }) { return false }
      return records.allSatisfy { $0.dropFirst().contains { !$0.isEmpty } }
        && !records.allSatisfy { $0.count == 2 && CellValue.year($0[1]) != nil }
    }
  }

  private static func isBinary(_ bytes: Bytes) -> Bool {
    let start: ArraySlice<UInt8> = bytes.prefix(4096)
    return start.count { $0 < 9 } > start.count / 200
  }
}

/// What the user can say about a file that it does not say itself.
package struct ImportOptions: Equatable, Sendable {
  /// Whose viewings to take from a file that has several people's.
  package var profile: String?
  /// As `--columns` takes it, such as `title=Filmname,year=Jahr`.
  package var columns: String?
  /// Of every file that has no byte-order mark.
  package var encoding: TextEncoding
  /// For a date such as `01/02/2024`. Nil leaves it to the file's other dates.
  package var dateOrder: DateOrder?
  /// What the user has deleted comes back.
  package var revivesDeleted: Bool = false

  package init(
    profile: String? = nil, columns: String? = nil, encoding: TextEncoding = .utf8, dateOrder: DateOrder? = nil
  ) {
    self.profile = profile
    self.columns = columns
    self.encoding = encoding
    self.dateOrder = dateOrder
  }
}
