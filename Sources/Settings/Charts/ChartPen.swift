import Platform

/// The marks that charts are made of. Without colour, size and density carry every value.
struct ChartPen {
  static let unicode: ChartPen = .init(
    rising: ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"], bar: "━", shades: ["░", "▒", "▓", "█"], nothing: "·",
    separator: " · ")
  static let ascii: ChartPen = .init(
    rising: ["_", "=", "#"], bar: "=", shades: ["-", "+", "*", "#"], nothing: ".", separator: ", ")

  /// One cell of an upright bar, from nearly empty to full.
  let rising: [String]
  let bar: String
  /// From little to much.
  let shades: [String]
  let nothing: String
  let separator: String
  /// Whether heat is a tint, which is calmer than shading but takes 256 colours.
  var tints: Bool = false

  /// How many of `steps` a value fills. Only nothing fills none.
  static func scaled(_ value: Int, of most: Int, to steps: Int) -> Int {
    guard value > 0, most > 0 else { return 0 }
    let share: Double = min(1, Double(value) / Double(most))
    return max(1, Int((share * Double(steps)).rounded()))
  }

  /// Upright bars, the top line first. Each is `width` wide, at the right of `step` columns.
  func columns(_ values: [Int], of most: Int, height: Int, width: Int, step: Int, ink: ChartLine.Ink) -> [ChartLine] {
    (0..<height).reversed().map { row in
      let cells: [String] = values.map { value in
        let filled = Self.scaled(value, of: most, to: height * rising.count) - row * rising.count
        let glyph = rising[safe: min(filled, rising.count) - 1] ?? " "
        return " ".repeated(step - width) + glyph.repeated(width)
      }
      return ChartLine(cells.joined(), ink)
    }
  }

  /// A line for each row, with its name, a bar and its figure.
  func bars(_ rows: [(name: String, value: Int, figure: String)], width: Int) -> [ChartLine] {
    let most = rows.map(\.value).max() ?? 0
    let figureWidth = rows.map(\.figure.columns).max() ?? 0
    let longestName = rows.map(\.name.columns).max() ?? 0
    let nameWidth = max(3, min(longestName, (width - figureWidth) * 3 / 5))
    let room = max(1, width - nameWidth - figureWidth - 2)
    return rows.map { row in
      var line = ChartLine(row.name.truncated(to: nameWidth)).padded(to: nameWidth + 1)
      line += ChartLine(bar.repeated(Self.scaled(row.value, of: most, to: room)), .accent)
      return line + ChartLine(" " + row.figure, .muted)
    }
  }

  /// One cell of a heat map. `limits` has the most that each shade but the last stands for.
  func heat(_ value: Int, limits: [Int], width: Int) -> ChartLine {
    guard value > 0 else { return ChartLine(nothing, .muted).padded(to: width) }
    return swatch(limits.count { $0 < value }, width: width)
  }

  /// Tinted cells keep a gap around them, so that each can be told from the next.
  func swatch(_ level: Int, width: Int = 1) -> ChartLine {
    guard tints else { return ChartLine((shades[safe: level] ?? "#").repeated(width), .accent) }
    let tile = if width <= 2 { "■" } else { "▆".repeated(width) }
    return ChartLine(tile, .heat(level)).padded(to: width)
  }
}
