import Catalog
import Library
import Platform

/// A file while it is being read, whatever its format.
struct ImportFile: Equatable, Sendable {
  var rows: [ImportRow] = []
  /// How many of the file's rows were used, before those of one title were folded together.
  private(set) var rowCount: Int = 0
  /// The named lists, by `ListName.key`.
  private(set) var lists: [String: ImportedList] = [:]
  private(set) var skipped: [ImportReport.Skip] = []
  var notes: [String] = []
  /// A note says which scale its ratings were read on, and how to import them on another.
  var hasGuessedScale: Bool = false
  var dismissals: [ImportedDismissal] = []
  var looseEpisodes: [LooseEpisode] = []
  /// The names of the formats that were recognised, such as `Trakt`.
  var formats: [String] = []
  var unusedColumns: [ImportReport.Columns] = []
  /// Those of a ZIP or a folder that nothing was taken from.
  var unusedFiles: [String] = []
  var options: ImportOptions = .init()
  /// The file inside a ZIP that is being read.
  var member: String?
  private var oddValues: CappedNotes = .init()
  private var twins: CappedNotes = .init()

  /// `path` may also be a folder, or `/dev/stdin`.
  static func read(_ path: String, options: ImportOptions) throws(FileError) -> ImportFile {
    let bytes: Bytes
    do { bytes = try Files.read(path, limit: ImportBatch.sizeLimit) } catch {
      guard error == .isAFolder else { throw FileError(reading: path, error) }
      return try parse(FileBundle(folder: path), options: options)
    }
    guard path == "/dev/stdin" else { return try parse(bytes, named: path, options: options) }
    // Where standard input is a file, that file's name still tells what it holds.
    return try parse(bytes, named: Files.realPath(of: path) ?? path, options: options)
  }

  /// The format is told from the contents. The name only tells apart files of one format that have the same shape.
  static func parse(_ bytes: Bytes, named name: String, options: ImportOptions = .init()) throws(FileError)
    -> ImportFile
  {
    guard bytes.count <= ImportBatch.sizeLimit else { throw .tooLarge }
    if ZipArchive.recognises(bytes) { return try parse(ZipArchive.bundle(in: bytes), options: options) }
    var file = ImportFile()
    file.options = options
    try file.readText(bytes, named: name)
    file.finish()
    return file
  }

  static func parse(_ bundle: FileBundle, options: ImportOptions = .init()) throws(FileError) -> ImportFile {
    var file = ImportFile()
    file.options = options
    try file.read(bundle)
    file.finish()
    return file
  }

  private mutating func finish() {
    separateTwins()
    settleRatings()
    markRewatchesToCome()
    numberRepeatedViewings()
    notes += oddValues.lines { "\(counted($0, "more value")) could not be read." }
    notes += twins.lines { "\(counted($0, "more name")) stood for several films, which were kept apart." }
    if rows.isEmpty && skipped.isEmpty && looseEpisodes.isEmpty { notes.append("The file holds no titles.") }
  }

  static func place(_ file: String?, _ line: Int) -> String { file.map { "\($0), line \(line)" } ?? "Line \(line)" }

  mutating func readText(_ bytes: Bytes, named path: String) throws(FileError) {
    let text: Bytes = try decode(bytes)
    // Naming the columns says that the table is the user's own, whatever it looks like.
    if options.columns == nil, let part = ExportPart(text, path: path, member: member) { return try readKnown([part]) }
    let name: String = path.fileName.lowercased()
    let start: String = String(decoding: text.drop { $0 <= 0x20 }.prefix(200), as: UTF8.self).lowercased()
    guard !["<!doctype", "<html", "<?xml", "%pdf", "{\\rtf"].contains(where: start.hasPrefix) else { throw .notAList }
    let dense: String = start.filter { !$0.isWhitespace }
    if name.hasSuffix(".json") || dense == "[]" || ["{\"", "{}", "[{", "[\""].contains(where: dense.hasPrefix) {
      try readExport(text)
    } else {
      try readOwn(text, named: name)
    }
  }

  mutating func add(_ row: ImportRow) throws(FileError) {
    try countRow()
    rows.append(row)
  }

  /// For a row of the file that was used, but is not added as it stands.
  mutating func countRow() throws(FileError) {
    guard rowCount + skipped.count < ImportBatch.rowLimit else { throw .tooManyRows }
    rowCount += 1
  }

  /// Returns the name that the list goes by, or nil if it can't be a list's.
  @discardableResult
  mutating func add(_ list: ImportedList) throws(FileError) -> String? {
    let name: String
    do { name = try ListName.checked(list.name) } catch {
      oddValues.add("The list \(list.name.quoted) was left out. \(error)")
      return nil
    }
    let key: String = ListName.key(of: name)
    if let known = lists[key] { return known.name }
    guard lists.count < ImportBatch.listLimit else { throw .tooManyLists }
    var description: String? = list.description?.trimmed.nonEmpty
    if description?.isTooLongToKeep == true {
      description = nil
      oddValues.add("The description of the list \(name.quoted) is longer than 100,000 characters, so it was left out.")
    }
    lists[key] = ImportedList(name: name, description: description)
    return name
  }

  mutating func skip(line: Int, _ reason: String) throws(FileError) { try skip(.line(line), reason) }

  mutating func skip(_ place: ImportReport.Place, _ reason: String) throws(FileError) {
    guard rowCount + skipped.count < ImportBatch.rowLimit else { throw .tooManyRows }
    skipped.append(ImportReport.Skip(file: member, place: place, reason: reason))
  }

  mutating func leaveOut(_ value: String, line: Int, expected: String) {
    leaveOut(value, at: .line(line), expected: expected)
  }

  /// Tells the user that a value could not be read. The rest of its row is still imported.
  mutating func leaveOut(_ value: String, at place: ImportReport.Place, expected: String) {
    let start: String = naming(place)
    oddValues.add("\(start): \(value.quoted) is not \(expected), so the title came without it.")
  }

  mutating func leaveOutEntry(_ number: Int, of list: String, at place: ImportReport.Place) {
    let start: String = naming(place)
    oddValues.add("\(start): entry \(number) of \(list.quoted) names no title in the export, so the list lacks it.")
  }

  mutating func noteTwins(_ note: String) { twins.add(note) }

  /// For what is true of the file, however many rows show it.
  mutating func noteOnce(_ note: String) {
    if !notes.contains(note) { notes.append(note) }
  }

  mutating func recognise(format: String) {
    if !formats.contains(format) { formats.append(format) }
  }

  private func naming(_ place: ImportReport.Place) -> String {
    member.map { "\($0), \(place)" } ?? place.description.capitalisedFirst
  }
}
