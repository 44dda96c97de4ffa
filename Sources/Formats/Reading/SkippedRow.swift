import Library

/// Why a row of a file is passed over. A reader throws it to skip the row that it is reading.
struct SkippedRow: Error {
  static let nameTooLong: SkippedRow = .init("Its name is too long to be a title.")
  static let noNameOrID: SkippedRow = .init("It has no name and no id.")

  let reason: String

  init(_ reason: String) { self.reason = reason }

  /// `type` is the file's word for what the row is, or nil if only its id shows that it is a person.
  static func notATitle(_ name: String, type: String?) -> SkippedRow {
    SkippedRow("\(name.quoted) is not a film or a series (\(type?.quoted ?? "a person")).")
  }
}

extension CSVReader.Record {
  /// Nil if its cells can be trusted to stand under their headings.
  func fault(underHeaderOfWidth width: Int) -> SkippedRow? {
    if hasOpenQuote { return SkippedRow("A quote is opened and never closed.") }
    if cells.dropFirst(width).allSatisfy(\.isEmpty) { return nil }
    return SkippedRow("It has more cells than the header. Put quotes around a name with a comma.")
  }
}
