import Library
import Settings
import Terminal

/// The signs and bars that several screens put in their lines.
extension Theme {
  /// What stands before a marked title's name.
  var markSign: Canvas.Span { ("◆ ", star.adding(.bold)) }
  /// A band, for a marked poster's name and for the count.
  var marked: Style { star.adding(.reverse) }

  func ratingMark(_ rating: Int?) -> [Canvas.Span] { rating.map { [(" ♥\($0)", warning)] } ?? [] }

  /// Ten places, and the rating in figures. 0 is no rating.
  func stars(_ rating: Int) -> [Canvas.Span] {
    [
      (String(repeating: "★ ", count: rating), star),
      (String(repeating: "· ", count: 10 - rating), muted),
      (rating == 0 ? "  none" : "  \(rating)/10", strong),
    ]
  }

  /// A bar of this width, and then such as `12 of 19 · watching`.
  func progress(_ show: ShowSummary, barWidth: Int) -> [Canvas.Span] {
    guard show.total > 0 else { return [(Words.state(show), muted)] }
    let width = max(0, barWidth)
    // Rounded so that the bar is empty only at the start, and full only at the end.
    var done = width * show.watched / show.total
    if show.watched > 0 { done = max(done, min(1, width)) }
    return [
      (String(repeating: "━", count: done), accent),
      (String(repeating: "╌", count: width - done), muted),
      (String(repeating: " ", count: min(2, width)) + "\(show.watched) of \(show.total)", .plain),
      (" · " + Words.state(show), muted),
    ]
  }

  func style(for ink: ChartLine.Ink) -> Style {
    switch ink {
    case .plain: .plain
    case .strong: strong
    case .muted: muted
    case .accent: accent
    case .star: star
    case .heat(let level): heat[safe: level] ?? accent
    }
  }
}
