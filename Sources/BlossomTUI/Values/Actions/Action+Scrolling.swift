extension Action {
  /// Where a text's first line in view is after this action. The caller keeps it within the text.
  func scrolling(from line: Int, step: Int = 1, page: Int, end: Int) -> Int {
    switch self {
    case .up: line - step
    case .down: line + step
    case .pageUp: line - page
    case .pageDown: line + page
    case .first: 0
    case .last: end
    default: line
    }
  }
}
