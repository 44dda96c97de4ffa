extension String {
  /// The text and the spaces that bring the next column to `width`. At least one space follows a text that is too long.
  func asColumn(width: Int) -> String { self + String(repeating: " ", count: Swift.max(1, width - count)) }
}
