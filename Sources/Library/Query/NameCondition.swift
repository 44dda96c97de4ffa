import Platform

/// A condition in SQL that an entry's names hold every word of a text, for tables other than `listing`.
struct NameCondition {
  let values: [(any SQLValue)?]
  private let firstNumber: Int

  /// `firstNumber` is that of the first `?` that it may use.
  init(_ text: String, from firstNumber: Int) {
    values = text.folded.singleLine.split(separator: " ").map(String.init)
    self.firstNumber = firstNumber
  }

  /// `table` has a column `lead`.
  func sql(for table: String) -> String {
    guard !values.isEmpty else { return "1" }
    let words: [String] = values.indices.map { "instr(sort_name || ' ' || other_names, ?\($0 + firstNumber))" }
    return "+\(table).lead IN (SELECT lead FROM listing WHERE \(words.joined(separator: " AND ")))"
  }
}
