import Library

/// A view of Downloads that is not a grid. It has all of `context.body`, which is what lies below the heading.
protocol DownloadsPage: Screen {
  /// Such as `3 / 20`, for the heading.
  var place: String { get }

  func draw(on canvas: inout Canvas, isFocused: Bool, _ context: Context)

  /// Shows only the titles that pass these.
  mutating func narrow(to terms: FilterTerms)
}

extension DownloadsPage {
  func draw(on canvas: inout Canvas, _ context: Context) { draw(on: &canvas, isFocused: true, context) }
}
