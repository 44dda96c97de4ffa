import Imaging
import Testing

@testable import Terminal

@Suite struct CapabilityTests {
  func direct(_ name: String?, sixel: Bool = false, _ variables: [String: String] = [:]) -> Evidence {
    var evidence = Evidence(environment: ["TERM": "xterm-256color", "LANG": "en_US.UTF-8"].merging(variables) { $1 })
    evidence.measuredCell = Size(10, 20)
    evidence.nearest = Answers(name: name, attributes: sixel ? [62, 4] : [62])
    return evidence
  }

  func inTmux(_ report: String, sixel: Bool = true) -> Evidence {
    var evidence = direct("tmux 3.6", sixel: sixel, ["TMUX": "/tmp/socket,1,0", "TMUX_PANE": "%0"])
    evidence.tmux = TmuxFacts(report: report + "|77|1|1|0|1")
    return evidence
  }

  @Test(arguments: [
    ("kitty(0.26.5)" as String?, false, PictureProtocol.kitty), ("ghostty 1.1", false, .kitty),
    ("WezTerm 2024", true, .iterm),
    ("iTerm2 3.5", true, .iterm), ("foot(1.16)", true, .sixel), ("XTerm(379)", false, .blocks), (nil, true, .sixel),
    (nil, false, .blocks), ("Zellij(4100)", true, .blocks), ("tmux 3.6", true, .blocks),
  ])
  func choosesByTheTerminalsAnswers(name: String?, sixel: Bool, expected: PictureProtocol) {
    let capabilities = direct(name, sixel: sixel).capabilities
    #expect(capabilities.pictures.kind == expected)
    #expect(capabilities.advice != nil || expected != .blocks)
  }

  @Test(arguments: [
    ("3.6|on|1|10|kitty(0.35.2)|xterm-kitty|RGB|10|20|1", PictureProtocol.kitty, ""),
    ("3.6|off|1|10|kitty(0.35.2)|xterm-kitty|RGB|10|20|1", .blocks, "allow-passthrough"),
    ("3.6|on|0|10|ghostty 1.1|xterm-ghostty|RGB|10|20|1", .kitty, ""),
    ("3.6|on|1|10|Konsole 25.04.2|xterm-256color|RGB,sixel|10|20|1", .blocks, "Konsole"),
    ("3.6|on|1|10||alacritty|256|10|20|1", .blocks, "terminal-features"),
    ("3.6|on|1|10|kitty(0.26.5)|xterm-kitty|RGB|10|20|1", .blocks, "0.28"),
    ("3.6|off|0|10|foot(1.16)|foot|RGB,sixel|10|20|1", .sixel, ""),
    ("3.6|off|0|10|foot(1.16)|foot|RGB,sixel|0|0|1", .blocks, "size"),
    ("3.6|off|0|10|foot(1.16)|foot|RGB,sixel|10|20|2", .blocks, "one"),
    ("3.6|on|1|10||alacritty|RGB|10|20|1", .blocks, "protocol."),
    ("3.6|on|1|10|tmux 3.6|tmux-256color|sixel|10|20|1", .blocks, "outer"),
    ("no server running", .blocks, "asked"),
  ])
  func choosesByWhatTmuxSays(report: String, expected: PictureProtocol, adviceWord: String) {
    let capabilities = inTmux(report).capabilities
    #expect(capabilities.pictures.kind == expected)
    #expect(
      (capabilities.advice ?? "").split(separator: " ", omittingEmptySubsequences: false).contains(
        adviceWord[...]))
  }

  @Test func sixelInTmuxIsSizedInTheWindowsCells() {
    var attached = inTmux("3.6|on|1|10|XTerm(379)|xterm|RGB,sixel|9|19|1")
    attached.note(.cellSize(Size(16, 32)))
    #expect(attached.capabilities.pictures == PictureFormat(kind: .sixel, cell: Size(16, 32), depth: .direct))
  }

  @Test func sixelNeedsACellSizeAndEnoughColours() {
    var (sizeless, poor) = (direct(nil, sixel: true), direct("XTerm(379)", sixel: true))
    sizeless.measuredCell = nil
    sizeless.note(.cellSize(Size(0, 9999)))
    poor.note(.sixelColors(16))
    #expect([sizeless, poor].map(\.capabilities.pictures.kind) == [.blocks, .blocks])
  }

  @Test func theUsersChoiceWinsUnlessTmuxWouldSwallowIt() {
    var (plain, walled) = (direct(nil), inTmux("3.3a|off|0|500|iTerm2 3.5|xterm|RGB|10|20|1", sixel: false))
    (plain.options.pictures, walled.options.pictures) = (.iterm, .iterm)
    #expect([plain, walled].map(\.capabilities.pictures.kind) == [.iterm, .blocks])
  }

  @Test func choosesTheDepth() {
    #expect(direct(nil).capabilities.depth == .indexed256)
    #expect(direct(nil, ["COLORTERM": "truecolor"]).capabilities.depth == .direct)
    #expect(direct("foot(1.16)").capabilities.depth == .direct)
    #expect(inTmux("3.6|on|1|10|foot|foot|256|10|20|1").capabilities.depth == .indexed256)
    var console = direct(nil, ["TERM": "linux", "COLORTERM": "truecolor"])
    console.terminfoColors = 8
    #expect(console.capabilities.depth == .ansi16)
    var mono = direct("kitty(0.35.2)", ["NO_COLOR": "0"])
    #expect(mono.capabilities.depth == .none && mono.capabilities.pictures.kind == .none)
    mono.options.wantsColor = true
    #expect(mono.capabilities.depth == .direct)
  }

  @Test func theUsersDepthWinsOverEveryAnswer() {
    var inScreen = direct(nil, ["STY": "1.pts", "COLORTERM": "truecolor", "NO_COLOR": "1"])
    var inKitty = direct("kitty(0.35.2)")
    inScreen.options.colors = .direct
    inKitty.options.colors = .ansi16
    #expect([inScreen, inKitty].map(\.capabilities.depth) == [.direct, .ansi16])
    #expect([inScreen, inKitty].allSatisfy { $0.capabilities.advice?.contains("`colors`") == true })
  }

  @Test func picturesAreSentAgainOnlyWhenTheTerminalMayLackThem() throws {
    func facts(client: Int, isVisible: Bool = true) throws -> TmuxFacts {
      try #require(
        TmuxFacts(report: "3.6|on|1|10|kitty(0.41.1)|xterm-kitty|RGB|9|18|1|\(client)|1|\(isVisible ? 1 : 0)|0|0"))
    }
    var loss = UploadLoss()
    let steps = try [
      (facts(client: 7), 0), (facts(client: 7), 5),
      (facts(client: 7, isVisible: false), 5), (facts(client: 7), 5),
      (facts(client: 7, isVisible: false), 6), (facts(client: 7), 6),
      (facts(client: 8), 12), (facts(client: 8), 18),
    ]
    let results = steps.map { loss.check($0, isFresh: true, uploadCount: $1) }
    #expect(results == [false, false, false, false, false, true, true, false])
    let unnoticed = try [
      (facts(client: 8), false), (facts(client: 8, isVisible: false), true), (facts(client: 8), true),
    ]
    #expect(unnoticed.map { loss.check($0, isFresh: $1, uploadCount: 20) } == [false, false, true])
  }

  @Test(arguments: [("xx_XX.utf8", true), ("de_DE.UTF-8@euro", true), ("C", false), ("en_US.ISO-8859-1", false)])
  func readsTheLocaleByItsName(locale: String, isUTF8: Bool) {
    #expect(direct(nil, ["LC_ALL": locale]).capabilities.isUTF8 == isUTF8)
  }

  /// On the main actor, as is every other use of ncurses.
  @MainActor @Test func anUnknownTerminalFallsBack() { #expect(Terminfo.load("no-such-terminal").canMoveCursor) }

  @Test func roundsColours() {
    #expect([0xFF0000, 0x5F87AF, 0x808080, 0x6288B0].map { Palette.nearestOf256(RGB(hex: $0)) } == [196, 67, 244, 67])
    #expect([0x34B46C, 0xFF4040, 0x808080, 0x101014].map { Palette.nearestOf16(RGB(hex: $0)) } == [2, 9, 8, 0])
  }
}
