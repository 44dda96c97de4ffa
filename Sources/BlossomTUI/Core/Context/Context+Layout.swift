import Terminal

/// What the size of the screen and the user's choice of layout decide.
extension Context {
  private static let leastWidthForPosters: Int = 50

  var footerLines: Int { size.height >= 6 ? 1 : 0 }
  var footerGap: Int { size.height >= 14 ? 1 : 0 }
  var layoutHint: Hint { Hint(.layout, showsTable ? "posters" : "table") }

  /// Until the user chooses, posters show only where they are pictures, and several fit.
  var showsTable: Bool {
    layout.map { $0 == .table } ?? (!theme.showsPictures || size.width < Self.leastWidthForPosters)
  }

  mutating func toggleLayout() { layout = showsTable ? .posters : .table }

  /// Where a panel of this size goes: in the middle of all but the footer. It leaves no sliver at its sides.
  func panel(_ wanted: Size) -> Rect {
    var panel = wanted
    if panel.width + 12 > size.width { panel.width = size.width }
    return Rect(size).dropping(bottom: footerLines + footerGap).centring(panel)
  }
}
