import Imaging
import Library
import Settings
import Terminal

/// The few styles that every screen uses. Text keeps the terminal's own colours, so light and dark both work.
struct Theme {
  let accent: Style
  let star: Style
  let warning: Style
  /// Tints of the accent for a heat map, the faintest first.
  let heat: [Style]
  let strong: Style = .init(.standard, .bold)
  let muted: Style = .init(.standard, .dim)
  /// For the user's own words.
  let note: Style = .init(.standard, .italic)
  /// The terminal's background, where it has said or the user has.
  let background: RGB?
  let depth: ColorDepth
  let isUnicode: Bool
  let showsPictures: Bool
  let showsBlocks: Bool
  /// Whether block characters would leave specks behind.
  let avoidsBlocks: Bool
  /// For a poster or a still.
  let edge: PictureKey.Border
  /// Whether a row of posters is sent as one picture, which anything drawn between them would make it send again.
  let joinsPictures: Bool
  /// A cell's width over its height.
  let cellAspect: Double

  init(_ choice: ThemeChoice, _ capabilities: Capabilities) {
    let isLight: Bool = choice == .light || choice == .auto && capabilities.background?.isLight == true
    func style(onDark: UInt32, onLight: UInt32) -> Style { Style(Color(RGB(hex: isLight ? onLight : onDark))) }
    // The accent is too pale to read on white, so light backgrounds get a deeper shade of it.
    accent = style(onDark: 0x34B46C, onLight: 0x1B8049)
    star = style(onDark: 0xE5B53C, onLight: 0xA86F00)
    warning = style(onDark: 0xF0785A, onLight: 0xC0392B)
    heat = [
      style(onDark: 0x14603A, onLight: 0xA5E3B8), style(onDark: 0x238C52, onLight: 0x5BC783),
      style(onDark: 0x3CC878, onLight: 0x239A57), style(onDark: 0x9CF5BC, onLight: 0x0E5A30),
    ]
    background = capabilities.background
    depth = capabilities.depth
    isUnicode = capabilities.isUTF8
    showsPictures = capabilities.pictures.kind != .none
    showsBlocks = capabilities.pictures.kind == .blocks
    avoidsBlocks = capabilities.avoidsBlocks
    edge = .edge(capabilities.background ?? RGB(hex: isLight ? 0xFFFFFF : 0x101010))
    joinsPictures = capabilities.pictures.kind == .sixel && capabilities.isInTmux
    let cell: Size = capabilities.pictures.cell
    cellAspect = cell.width > 0 && cell.height > 0 ? Double(cell.width) / Double(cell.height) : 0.5
  }

  /// Reversed, so that it shows without colour too.
  var selected: Style { accent.adding([.reverse, .bold]) }

  /// The columns that a picture of this height needs to keep its proportions.
  func columns(forRows rows: Int, aspect: Double) -> Int { Int((Double(rows) * aspect / cellAspect).rounded()) }

  func rows(forColumns columns: Int, aspect: Double) -> Int { Int(Double(columns) * cellAspect / aspect) }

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
    return bar(show.watched, of: show.total, width: width) + [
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
