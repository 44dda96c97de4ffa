import Terminal

/// How grids show their titles.
enum GridLayout: String, Sendable {
  case posters, table
}

extension Context {
  private static let leastWidthForPosters: Int = 50

  /// Until the user chooses, posters show only where they are pictures, and several fit.
  var showsTable: Bool {
    layout.map { $0 == .table } ?? (!theme.showsPictures || size.width < Self.leastWidthForPosters)
  }

  mutating func toggleLayout() { layout = showsTable ? .posters : .table }
}
