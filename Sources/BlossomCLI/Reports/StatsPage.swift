import Catalog
import Library
import Platform
import Settings
import Terminal

/// The charts as `stats` prints them: as wide as the terminal and in colour, or plain for a pipe.
struct StatsPage {
  private static let plainWidth: Int = 78

  private let lines: [ChartLine]
  private let hasColor: Bool

  init(_ stats: Stats, environment: [String: String]) {
    let isTerminal: Bool = StandardStream.output.isTerminal
    var width: Int = Self.plainWidth
    if isTerminal, let columns = TerminalDevice()?.window.columns, columns > 0 { width = columns - 1 }
    let sheet = StatsSheet(
      stats, width: width, isTall: true, today: Day(localAt: Date()),
      isUnicode: Capabilities.isUTF8(in: environment))
    lines = sheet.headline(after: sheet.period) + sheet.charts
    hasColor = isTerminal && environment["NO_COLOR"]?.nonEmpty == nil && environment["TERM"] != "dumb"
  }

  var text: String { lines.map { $0.pieces.map(text(of:)).joined() }.map(Self.trimmingEnd).joined(separator: "\n") }

  /// The terminal's own green and yellow, which suit its background without asking what that is.
  private func text(of piece: ChartLine.Piece) -> String {
    guard hasColor else { return piece.text }
    let code: Int
    switch piece.ink {
    case .plain: return piece.text
    case .strong: code = 1
    case .muted: code = 2
    case .accent, .heat: code = 32
    case .star: code = 33
    }
    return "\u{1B}[\(code)m\(piece.text)\u{1B}[m"
  }

  private static func trimmingEnd(_ line: String) -> String {
    String(line.dropLast(line.reversed().prefix { $0 == " " }.count))
  }
}
