import Platform
import Testing

@testable import Terminal

/// What real terminals answered, with `^` for Esc. docs/terminals.md gives their versions.
private enum Recorded {
  static let kitty = #"^[>1;4000;41c^P>|kitty(0.41.1)^\^[6;18;9t^]11;rgb:1010/1010/1414^\^[?62;c"#
  static let oldKitty = #"^[>1;4000;26c^P>|kitty(0.26.5)^\^[6;18;9t^]11;rgb:1010/1010/1414^\^[?62;c"#
  static let xterm = #"^[>19;379;0c^P>|XTerm(379)^\^]11;rgb:1010/1010/1414^\^[?63;1;2;4;6;9;15;16;22;28c"#
  static let foot = #"^[>1;011301;0c^P>|foot(1.13.1)^\^[6;18;9t^]11;rgb:1010/1010/1414^\^[?62;4;22c"#
  static let mlterm = #"^[>24;279;0c^[6;17;9t^]11;rgb:1010/1010/1414^\^[?63;1;2;3;4;6;7;15;18;22;29c"#
  static let konsole = #"^[>1;115;0c^P>|Konsole 25.04.2^\^[6;18;9t^]11;rgb:2323/2626/2727^\^[?62;1;4c"#
  static let oldKonsole = #"^[>1;115;0c^P>|Konsole 22.12.3^\^[6;18;9t^]11;rgb:2323/2626/2727^\^[?62;1;4c"#
  static let vte = #"^[>65;7006;1c^]11;rgb:0000/0000/0000^\^[?65;1;9c"#
  static let alacritty = #"^[>0;1700;1c^]11;rgb:1d1d/1f1f/2121^\^[?6c"#
  static let mosh = #"^[>1;10;0c^[?62c"#
  static let screen = #"^[>83;40900;0c^[?1;2c^]11;rgb:0000/0000/0000^\"#
  static let tmux = #"^[>84;0;0c^P>|tmux 3.6a^\^[6;18;9t^]11;rgb:1010/1010/1414^\^[?1;2;4c"#
  static let oldTmux = #"^[>84;0;0c^P>|tmux 3.3a^\^[?1;2c"#

  // Through tmux 3.6a, which passed the questions on.
  static let kittyBeyondTmux = #"^[>1;4000;41c^P>|kitty(0.41.1)^\^[6;18;9t^[?62;c"#
  static let xtermBeyondTmux = #"^[>19;379;0c^P>|XTerm(379)^\^[?63;1;2;4;6;9;15;16;22;28c"#
  static let footBeyondTmux = #"^[>1;011301;0c^P>|foot(1.13.1)^\^[6;18;9t^[?62;4;22c"#
  static let mltermBeyondTmux = #"^[>24;279;0c^[6;17;9t^[?63;1;2;3;4;6;7;15;18;22;29c"#
  static let konsoleBeyondTmux = #"^[>1;115;0c^P>|Konsole 25.04.2^\^[6;18;9t^[?62;1;4c"#
  static let vteBeyondTmux = #"^[>65;7006;1c^[?65;1;9c"#
  static let alacrittyBeyondTmux = #"^[>0;1700;1c^[?6c"#
  static let tmuxBeyondTmux = #"^[>84;0;0c^P>|tmux 3.6a^\^[6;18;9t^[?1;2;4c"#
}

@Suite struct RecordedReplyTests {
  private func hear(_ replies: String, _ variables: [String: String] = [:]) -> Evidence {
    let overSSH = ["TERM": "xterm-256color", "LANG": "C.UTF-8", "SSH_CONNECTION": "::1 1 ::1 22"]
    var evidence = Evidence(environment: overSSH.merging(variables) { $1 })
    evidence.measuredCell = Size(9, 18)
    hear(replies, into: &evidence)
    return evidence
  }

  private func hear(_ replies: String, into evidence: inout Evidence) {
    var parser = InputParser()
    for token in parser.feed(Bytes(replies.replacing("^", with: "\u{1B}").utf8)) {
      guard case .reply(let reply) = token else {
        Issue.record("A reply was taken for \(token)")
        continue
      }
      evidence.note(reply)
    }
  }

  @Test(arguments: [
    (Recorded.kitty, PictureProtocol.kitty, ColorDepth.direct, "kitty(0.41.1)"),
    (Recorded.oldKitty, .kitty, .direct, "kitty(0.26.5)"),
    (Recorded.xterm, .sixel, .direct, "XTerm(379)"),
    (Recorded.foot, .sixel, .direct, "foot(1.13.1)"),
    (Recorded.mlterm, .sixel, .indexed256, "mlterm"),
    (Recorded.konsole, .kitty, .direct, "Konsole 25.04.2"),
    (Recorded.oldKonsole, .kitty, .direct, "Konsole 22.12.3"),
    (Recorded.vte, .blocks, .direct, "VTE"),
    (Recorded.alacritty, .blocks, .direct, "Alacritty"),
  ])
  func overSSH(replies: String, pictures: PictureProtocol, depth: ColorDepth, name: String) {
    let capabilities = hear(replies).capabilities
    #expect(capabilities.pictures.kind == pictures && capabilities.depth == depth)
    #expect(capabilities.path == [name, "ssh"])
  }

  @Test(arguments: [
    (Recorded.kittyBeyondTmux, PictureProtocol.kitty), (Recorded.xtermBeyondTmux, .sixel),
    (Recorded.footBeyondTmux, .sixel), (Recorded.mltermBeyondTmux, .sixel), (Recorded.konsoleBeyondTmux, .blocks),
    (Recorded.vteBeyondTmux, .blocks), (Recorded.alacrittyBeyondTmux, .blocks), (Recorded.tmuxBeyondTmux, .blocks),
    ("", .blocks), (Recorded.kittyBeyondTmux + Recorded.xtermBeyondTmux, .blocks),
  ])
  func withSSHInsideTmux(replies: String, pictures: PictureProtocol) {
    let capabilities = hear(Recorded.tmux + replies, ["TERM": "tmux-256color"]).capabilities
    #expect(capabilities.pictures.kind == pictures && capabilities.depth == .direct && capabilities.isInTmux)
    #expect(capabilities.path.suffix(2) == ["tmux 3.6a", "ssh"])
    #expect((capabilities.advice == nil) == (pictures != .blocks))
  }

  @Test func withSSHInsideTmuxTheUsersChoiceHoldsWithoutProof() {
    for (tmux, wanted, expected) in [
      (Recorded.tmux, PictureProtocol.kitty, PictureProtocol.kitty), (Recorded.tmux, .sixel, .sixel),
      (Recorded.oldTmux, .kitty, .kitty), (Recorded.oldTmux, .sixel, .blocks),
    ] {
      var evidence = hear(tmux)
      evidence.options.pictures = wanted
      #expect(evidence.capabilities.pictures.kind == expected)
    }
  }

  @Test func passthroughIsAdvisedOnlyOnceAQuestionHasGoneUnanswered() {
    var evidence = hear(Recorded.tmux)
    #expect(evidence.capabilities.advice?.contains("wait for a key") == true)
    evidence.expectAnswersFromBeyondTmux()
    #expect(evidence.capabilities.advice?.contains("allow-passthrough on") == true)
  }

  @Test func anotherTerminalBeyondTmuxReplacesTheFirst() {
    var evidence = hear(Recorded.tmux + Recorded.kittyBeyondTmux + Recorded.tmux)
    #expect(evidence.capabilities.pictures.kind == .kitty)
    evidence.expectAnswersFromBeyondTmux()
    hear(Recorded.footBeyondTmux, into: &evidence)
    #expect(evidence.capabilities.pictures.kind == .sixel)
    hear(Recorded.tmux.replacing("6;18;9t", with: "6;13;6t"), into: &evidence)
    #expect(evidence.capabilities.pictures.kind == .blocks)
  }

  @Test func anAnswerThatWasCutShortProvesNothing() {
    #expect(hear(Recorded.tmux + "^[>65;7006;1c" + Recorded.tmux).capabilities.pictures.kind == .blocks)
  }

  @Test func gnuScreenGets256ColoursWhateverItPassesOn() {
    let inside = ["TERM": "screen.xterm-256color", "COLORTERM": "truecolor", "STY": "1.pts"]
    for evidence in [hear("", inside), hear(Recorded.screen, inside), hear(Recorded.screen, ["COLORTERM": "24bit"])] {
      #expect(evidence.capabilities.depth == .indexed256 && evidence.capabilities.pictures.kind == .blocks)
    }
    #expect(hear(Recorded.kitty, ["STY": "left.over"]).capabilities.pictures.kind == .kitty)
  }

  @Test(arguments: [("1.4.0", ColorDepth.direct), ("1.3.2", .indexed256)])
  func moshGetsWhatItsVersionCarries(version: String, depth: ColorDepth) {
    var evidence = hear(Recorded.mosh)
    evidence.moshVersion = "mosh-server (mosh \(version)) [build mosh \(version)]".versionNumbers
    #expect(evidence.capabilities.depth == depth && evidence.capabilities.path.last == "mosh")
  }

  @Test func aTerminalWithNoNameIsBelievedIfItRepeatsAColour() {
    #expect(hear(#"^[>7;1;0c^[?62c^P1$r0;48;5;16m^\"#).capabilities.depth == .indexed256)
    #expect(hear(#"^[>7;1;0c^[?62c^P1$r0;48:2::1:2:3m^\"#).capabilities.depth == .direct)
  }
}
