import Platform
import Terminal

/// One line of a chart. It names its inks and not their styles, so that the app and a command can both show it.
package struct ChartLine: Equatable {
  package enum Ink: Equatable {
    case plain, strong, muted, accent, star
    /// One of four tints of the accent, from 0 for the faintest.
    case heat(Int)
  }

  package struct Piece: Equatable {
    package let text: String
    package let ink: Ink
  }

  package private(set) var pieces: [Piece] = []

  init() {}

  init(_ text: String, _ ink: Ink = .plain) { pieces = [Piece(text: text, ink: ink)] }

  package var text: String { pieces.map(\.text).joined() }
  var width: Int { pieces.reduce(0) { $0 + $1.text.columns } }

  static func gap(_ width: Int) -> ChartLine { ChartLine(" ".repeated(width)) }

  static func + (left: ChartLine, right: ChartLine) -> ChartLine {
    var line = left
    line += right
    return line
  }

  static func += (line: inout ChartLine, more: ChartLine) { line.pieces += more.pieces }

  func padded(to columns: Int) -> ChartLine { self + .gap(columns - width) }

  func trailing(in columns: Int) -> ChartLine { .gap(columns - width) + self }

  func centred(in columns: Int) -> ChartLine { (.gap((columns - width + 1) / 2) + self).padded(to: columns) }
}

extension [ChartLine] {
  /// Puts another block to the right of this one, starting at a column.
  func beside(_ other: [ChartLine], at column: Int) -> [ChartLine] {
    (0..<Swift.max(count, other.count)).map { index in
      let left = self[safe: index] ?? ChartLine()
      return other[safe: index].map { left.padded(to: column) + $0 } ?? left
    }
  }
}
