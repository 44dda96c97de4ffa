import Platform

extension [String?] {
  /// One line with tabs between its fields, for `cut` and `fzf`.
  var partedByTabs: String { map { $0?.singleLine ?? "" }.joined(separator: "\t") }
}
