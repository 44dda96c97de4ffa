import Imaging
import Platform
import Testing

@testable import Terminal

/// The real ncurses and the real adapters, writing to an emulator.
///
/// A process has one ncurses, so every test that uses it runs on the main actor and never suspends.
@MainActor
private struct Rig {
  static let curses = Result { try Curses(.load("xterm-256color"), erases: true) }
  let format: PictureFormat
  let all = Rect(Size(48, 14))
  var renderer: FrameRenderer
  var terminal: Emulator

  init(_ route: Route = .blocks, isUTF8: Bool = true, depth: ColorDepth = .direct, pairBudget: Int = 40_000) throws {
    format = PictureFormat(kind: route.kind, cell: Emulator.cell, depth: depth)
    var capabilities = Capabilities(depth: depth, pictures: format, isUTF8: isUTF8)
    capabilities.isInTmux = route == .placeholders || route == .tmuxSixel
    renderer = FrameRenderer(curses: try Self.curses.get(), capabilities: capabilities, pairBudget: pairBudget)
    terminal = Emulator(size: all.size)
  }

  /// A gradient with a hard slanted edge.
  func poster(_ seed: Int, cells: Size = Size(8, 5)) -> (source: Bitmap, picture: PreparedPicture) {
    var bitmap = Bitmap(width: cells.width * 4, height: cells.height * 8, color: RGB(hex: 0))
    for y in 0..<bitmap.height {
      for x in 0..<bitmap.width {
        bitmap[x, y] = RGB(UInt8(x * 5), UInt8(clamping: y * 4 + seed % 90), x + y / 2 > 24 ? 220 : 40)
      }
    }
    return (bitmap, format.prepare(bitmap, cells: cells))
  }

  @discardableResult
  mutating func show(_ allowance: FrameRenderer.Allowance = .init(bytes: .max), _ draw: (inout Frame, Rect) -> Void)
    throws
    -> (
      frame: Frame, bytes: Bytes
    )
  {
    var frame = Frame(size: all.size)
    draw(&frame, all)
    let bytes = renderer.update(to: frame, allowance: allowance)
    try terminal.read(bytes)
    return (frame, bytes)
  }

  /// The mean difference of a channel, over the cells where `frame` shows the picture placed at `origin`.
  func error(_ source: Bitmap, at origin: (x: Int, y: Int), in frame: Frame) -> Double {
    let area = Rect(x: origin.x, y: origin.y, width: source.width / 4, height: source.height / 8).intersection(all)
    var differences: [Int] = []
    for y in area.y..<area.maxY {
      for x in area.x..<area.maxX where frame[x, y].placement != 0 {
        for (index, shown) in terminal.pixels(x: x, y: y).enumerated() {
          let wanted = source[(x - origin.x) * 4 + index % 4, (y - origin.y) * 8 + index / 4]
          differences += [\RGB.red, \.green, \.blue].map { abs(Int(shown[keyPath: $0]) - Int(wanted[keyPath: $0])) }
        }
      }
    }
    return Double(differences.reduce(0, +)) / Double(differences.count)
  }
}

enum Route: CaseIterable {
  case blocks, kitty, placeholders, sixel, tmuxSixel, iterm

  var kind: PictureProtocol {
    [.blocks: .blocks, .iterm: .iterm, .kitty: .kitty, .placeholders: .kitty][self] ?? .sixel
  }
  var tolerance: Double { kind == .kitty ? 0 : self == .blocks ? 7 : 4 }
}

@MainActor
@Suite struct FrameRendererTests {
  @Test func readingAnotherTerminfoEntryLeavesTheScreenWorking() throws {
    var rig = try Rig()
    _ = Terminfo.load("vt100")
    #expect(try !rig.show { _, _ in }.bytes.isEmpty)
  }

  @Test(arguments: Route.allCases) func picturesSurviveScrollingClippingAndOverlays(route: Route) throws {
    var rig = try Rig(route)
    let posters = (0..<5).map { rig.poster($0 * 20) }
    for (left, top, hasOverlay) in [(0, 1, false), (-3, 1, false), (-3, 1, true), (-3, 1, false), (4, -2, false)] {
      let (frame, _) = try rig.show { frame, all in
        for (index, poster) in posters.enumerated() {
          frame.place(poster.picture, x: left + index * 10, y: top, clip: all)
        }
        if hasOverlay { frame.fill(Rect(x: 11, y: 3, width: 9, height: 6), with: "#", style: .plain) }
      }
      for (index, poster) in posters.enumerated() {
        #expect(rig.error(poster.source, at: (left + index * 10, top), in: frame) <= route.tolerance)
      }
      if route != .blocks { #expect(rig.terminal.lines == frame.lines) }
    }
    try rig.show { _, _ in }
    #expect(rig.terminal.lines.joined() == "" && rig.terminal.spots.allSatisfy { $0.paper == nil })
    try rig.terminal.read(rig.renderer.invalidate())
    #expect(rig.terminal.kitty.images.isEmpty)
    #expect(rig.terminal.kitty.uploads == (route.kind == .kitty ? 5 : 0))
  }

  @Test(arguments: Route.allCases.dropFirst()) func textOnBothSidesOfANarrowPictureLeavesItWhole(route: Route) throws {
    var rig = try Rig(route)
    let poster = rig.poster(0, cells: Size(2, 2))
    for glyph in ["a", "b"] {
      let (frame, _) = try rig.show { frame, all in
        frame.write(String(repeating: glyph, count: 8), x: 0, y: 0, style: .plain, clip: all)
        frame.place(poster.picture, x: 3, y: 0, clip: all)
      }
      #expect(rig.terminal.lines == frame.lines)
    }
  }

  @Test(arguments: Route.allCases) func onASlowLinkTextComesFirstAndPicturesCatchUp(route: Route) throws {
    var rig = try Rig(route)
    let posters = (0..<4).map { rig.poster($0 * 20) }
    func draw(_ frame: inout Frame, _ all: Rect) {
      for (index, poster) in posters.enumerated() { frame.place(poster.picture, x: index * 10, y: 9, clip: all) }
      frame.write("Dune", x: 0, y: 0, style: .plain, clip: all)
    }
    let (frame, first) = try rig.show(.init(bytes: 0), draw)
    #expect(rig.terminal.lines[0] == "Dune" && rig.renderer.isBehind)
    #expect(first.count < 4000)
    for _ in 0..<30 where rig.renderer.isBehind { try rig.show(.init(bytes: 500, bytesAlone: 100_000), draw) }
    #expect(!rig.renderer.isBehind)
    #expect(rig.error(posters[3].source, at: (30, 9), in: frame) <= max(route.tolerance, route.kind == .kitty ? 0 : 7))
    #expect(try rig.show(.init(bytes: 0), draw).bytes == [])
  }

  @Test func theCursorHidesWhilePicturesAreDrawnAndThenReturns() throws {
    var rig = try Rig(.sixel)
    for x in [0, 9] {
      let picture = rig.poster(0).picture
      try rig.show { frame, all in
        frame.place(picture, x: x, y: 1, clip: all)
        frame.cursor = (5, 0)
      }
      #expect(rig.terminal.showsCursor && (rig.terminal.x, rig.terminal.y) == (5, 0))
    }
  }

  @Test func tmuxNeverHoldsTenSixelsAndTheRestAreBlocks() throws {
    var rig = try Rig(.tmuxSixel)
    let poster = rig.poster(0, cells: Size(4, 1))
    try rig.show { frame, all in
      for index in 0..<60 { frame.place(poster.picture, x: index % 5 * 6, y: index / 5, clip: all) }
    }
    #expect(rig.terminal.sixels.map(\.width) == Array(repeating: 28, count: 9))
    #expect(
      (0..<12).allSatisfy { rig.terminal.graphic(x: 0, y: $0) != nil || rig.terminal.spots[$0 * 48].paper != nil })
  }

  @Test func kittyKeepsABoundedNumberOfPicturesOffScreen() throws {
    var rig = try Rig(.kitty)
    for shade in 0..<UInt32(KittyUploads.spareLimit + 10) {
      let picture = rig.format.prepare(Bitmap(width: 4, height: 8, color: RGB(hex: shade)), cells: Size(1, 1))
      try rig.show { $0.place(picture, x: 0, y: 0, clip: $1) }
    }
    #expect(rig.terminal.kitty.images.count == KittyUploads.spareLimit + 1)
    #expect(rig.terminal.kitty.images.keys.allSatisfy { $0 <= Int32.max }, "Konsole reads an id as a signed number")
    #expect(KittyPlaceholderAdapter.marks.count == 297)
  }

  @Test(arguments: [Route.kitty, .placeholders]) func aKittyPictureCrossesTheLinkOnce(route: Route) throws {
    var rig = try Rig(route)
    for seed in [0, 20, 0, 20] {
      let poster = rig.poster(seed)
      rig.renderer.startAfresh()
      let (frame, bytes) = try rig.show { $0.place(poster.picture, x: 1, y: 1, clip: $1) }
      #expect(rig.error(poster.source, at: (1, 1), in: frame) == 0)
      #expect(bytes.firstRange(of: "[2J".utf8) == nil)
    }
    #expect(rig.terminal.kitty.uploads == 2)
  }

  @Test func aRowOfBlocksScrollsForThePriceOfOneCard() throws {
    var rig = try Rig()
    let posters = (0..<9).map { rig.poster($0 * 11) }
    var random = SeededGenerator(seed: 5)
    var first = 0
    var costs: [Int] = []
    for step in [0, 1, 1, -1, -1] + (0..<30).map({ _ in Int.random(in: -2...2, using: &random) }) {
      first = (first + step).clamped(0, 5)
      let (frame, bytes) = try rig.show { frame, all in
        for (index, poster) in posters.dropFirst(first).enumerated() {
          frame.place(poster.picture, x: 2 + index * 10, y: 1, clip: all)
        }
        frame.write(step == 2 ? "日本" : "┃", x: 1, y: 2, style: .plain, clip: all)
      }
      costs.append(bytes.count)
      for (spot, cell) in zip(rig.terminal.spots, frame.cells) {
        try #require(spot.text == cell.glyph.text && spot.paper == cell.background.rgb)
        try #require(spot.text == " " || spot.ink == cell.foreground.rgb)
      }
    }
    #expect(costs[1...4].allSatisfy { $0 < costs[0] / 3 })
  }

  @Test func coloursStayExactWhenPairsAreRecycled() throws {
    var rig = try Rig(pairBudget: 0)
    for round in 0..<8 {
      let color = { (index: Int) in RGB(hex: UInt32(index < 100 ? index : round << 16 | index)) }
      try rig.show { frame, _ in
        for index in 0..<672 {
          frame.fill(
            Rect(x: index % 48, y: index / 48, width: 1, height: 1), with: "x", style: Style(Color(color(index))))
        }
      }
      #expect(rig.terminal.spots.map(\.ink) == (0..<672).map(color))
    }
    #expect(rig.terminal.clears == 1)
    #expect(try Rig.curses.get().pairCount < 3 * 672)
  }

  @Test func anyRunOfFramesShowsAsWritten() throws {
    var (rig, random) = (try Rig(), SeededGenerator(seed: 3))
    var kept = Frame(size: rig.all.size)
    for _ in 0..<300 {
      let text = ["日本語", "e\u{301}a", "   ", "👍🏽x", "┃", "word"].randomElement(using: &random) ?? ""
      let (x, y) = (Int.random(in: -2..<48, using: &random), Int.random(in: 11..<14, using: &random))
      kept.write(text, x: x, y: y, style: .plain, clip: rig.all)
      try rig.show { frame, _ in frame = kept }
      try #require(rig.terminal.lines == kept.lines)
    }
  }

  @Test func movingABorderSendsLittle() throws {
    var rig = try Rig()
    let (poster, green) = (rig.poster(0, cells: Size(12, 12)), Style(Color(RGB(hex: 0x34B46C))))
    let sizes = try [0, 14].map { left in
      try rig.show { frame, all in
        for x in [1, 15] { frame.place(poster.picture, x: x, y: 0, clip: all) }
        for x in [left, left + 13] { frame.fill(Rect(x: x, y: 0, width: 1, height: 12), with: "┃", style: green) }
      }.bytes.count
    }
    #expect(sizes[1] < 400)
  }

  @Test func withoutUnicodeOrColourEveryByteIsPlain() throws {
    var rig = try Rig(isUTF8: false, depth: .none)
    let (_, bytes) = try rig.show {
      $0.write("╭─│┃★✓…·←▶✿Émile日!", x: 0, y: 0, style: Style(Color(RGB(9, 9, 9))), clip: $1)
    }
    #expect(rig.terminal.lines[0] == "+-|#*v.-<>*Emile? !")
    #expect(bytes.allSatisfy { $0 < 0x80 } && rig.terminal.spots.allSatisfy { $0.ink == nil })
  }

  @Test func withoutColoursAResizeLeavesNothingBehind() throws {
    var rig = try Rig(depth: .none)
    for (size, text) in [(rig.all.size, "a long first line"), (Size(20, 5), "small"), (rig.all.size, "")] {
      var frame = Frame(size: size)
      frame.write(text, x: 0, y: 1, style: .plain, clip: Rect(size))
      try rig.terminal.read(rig.renderer.update(to: frame, allowance: .init(bytes: .max)))
      #expect(rig.terminal.lines[1] == text)
    }
  }

  @Test func linksComeAndGoAndCannotEscape() throws {
    var rig = try Rig()
    for url in ["https://example.org/\u{1B}\\ é", ""] {
      try rig.show { frame, all in
        frame.write("open it", x: 0, y: 0, style: .plain, clip: all)
        frame.link(url, over: Rect(x: 0, y: 0, width: 4, height: 1))
      }
      let expected = url.isEmpty ? "" : "https://example.org/%1b\\%20%c3%a9"
      #expect(rig.terminal.spots[3...4].map(\.link) == [expected, ""])
      #expect(rig.terminal.lines[0] == "open it")
    }
  }
}
