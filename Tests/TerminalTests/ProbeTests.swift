import Platform
import TestSupport
import Testing

@testable import Terminal

/// The probe's timers can fire only in a test that suspends.
@MainActor
struct ProbeTests {
  /// A probe, and each thing that it has written to the terminal.
  @MainActor
  final class Rig {
    private(set) var sent: [String] = []
    private let environment: [String: String]
    private let options: TerminalOptions

    lazy var probe: Probe = .init(evidence: Evidence(environment: environment, options: options)) {
      [weak self] bytes, _ in self?.sent.append(String(decoding: bytes, as: UTF8.self))
    }

    init(term: String = "xterm-256color", options: TerminalOptions = TerminalOptions()) {
      environment = ["TERM": term, "LANG": "C.UTF-8"]
      self.options = options
    }

    func answer(_ replies: [TerminalReply]) {
      for reply in replies { probe.note(reply) }
    }
  }

  private let firstQuestions: String = "\u{1B}[>c\u{1B}[>q\u{1B}[16t\u{1B}]11;?\u{1B}\\\u{1B}[c"
  private let kitty: [TerminalReply] = [.model([1, 4000, 35]), .name("kitty(0.35.2)"), .attributes([62])]
  private let tmux: [TerminalReply] = [.model([84, 0, 0]), .name("tmux 3.6"), .attributes([1, 2, 4])]

  @Test func itIsFinishedOnceTheLastQuestionIsAnswered() {
    let rig = Rig()
    rig.probe.ask()
    #expect(rig.probe.pending == PendingReplies(batches: 1, awaitsBatch: true))
    rig.answer(Array(kitty.dropLast()))
    #expect(!rig.probe.isSettled)
    rig.answer([.attributes([62])])
    #expect(rig.probe.isFinished)
    #expect(rig.probe.pending == PendingReplies())
    #expect(rig.sent == [firstQuestions])
  }

  @Test func twoBatchesNeedTwoAnswers() {
    let rig = Rig()
    rig.probe.ask()
    rig.probe.ask()
    rig.answer(kitty)
    #expect(!rig.probe.isSettled)
    rig.answer(kitty)
    #expect(rig.probe.isFinished)
  }

  @Test(arguments: ["linux", "vt220"])
  func aConsoleIsAskedOnlyWhatEveryTerminalKnows(term: String) {
    let rig = Rig(term: term)
    defer { rig.probe.stop() }
    rig.probe.ask()
    #expect(rig.sent == ["\u{1B}[c"])
  }

  @Test(arguments: [
    ([TerminalReply.name("XTerm(379)"), .attributes([63, 4])], [Query.sixelColors + Query.fence]),
    ([.name("XTerm(379)"), .attributes([63])], []),
    ([.name("foot(1.16)"), .attributes([62, 4])], []),
    ([.attributes([62])], [Query.directColor + Query.fence]),
    ([.attributes([1, 2])], []),
  ])
  func riskyQuestionsGoOnceAndOnlyWhereTheyAreSafe(replies: [TerminalReply], expected: [String]) {
    let rig = Rig()
    defer { rig.probe.stop() }
    rig.probe.ask()
    rig.answer(replies)
    rig.answer(replies)
    #expect(rig.sent == [firstQuestions] + expected)
  }

  @Test func theTerminalBeyondARemoteTmuxIsAskedThroughIt() {
    let rig = Rig()
    defer { rig.probe.stop() }
    rig.probe.pictureCheck = { Bytes("CHECK".utf8) }
    rig.probe.ask()
    rig.probe.noteFocus(true)
    rig.answer(tmux)
    let identity: String = "\u{1B}Ptmux;\u{1B}\u{1B}[>c\u{1B}\u{1B}[>q\u{1B}\u{1B}[16t\u{1B}\\"
    let fence: String = "\u{1B}Ptmux;\u{1B}\u{1B}[c\u{1B}\\"
    #expect(rig.sent == [firstQuestions, identity + "CHECK" + fence])
    #expect(rig.probe.pending == PendingReplies(awaitsBeyondTmux: true))
    #expect(rig.probe.isSettled && !rig.probe.isFinished)
    rig.answer(kitty)
    #expect(rig.probe.isFinished)
    #expect(rig.probe.evidence.capabilities.pictures.kind == .kitty)
  }

  @Test func aKeyShowsThatThePaneHasTheKeyboard() async throws {
    let rig = Rig(term: "tmux-256color")
    defer { rig.probe.stop() }
    rig.probe.ask()
    rig.answer(tmux)
    #expect(rig.probe.evidence.capabilities.awaitsKey)
    rig.probe.noteKey()
    try await waitUntil("the terminal is asked") { rig.sent.last?.hasPrefix("\u{1B}Ptmux;") == true }
    #expect(!rig.probe.evidence.capabilities.awaitsKey)
  }

  @Test func aPaneThatMayNotHaveTheKeyboardAsksNothingThroughTmux() {
    let untold = Rig(term: "tmux-256color")
    let left = Rig(term: "tmux-256color")
    left.probe.noteFocus(false)
    for rig in [untold, left] {
      rig.probe.ask()
      rig.answer(tmux)
      #expect(rig.sent == [firstQuestions])
      #expect(rig.probe.isFinished)
    }
  }

  @Test func stoppingForgetsWhatIsOwed() {
    let rig = Rig()
    rig.probe.ask()
    rig.probe.noteFocus(true)
    rig.answer(tmux)
    rig.probe.ask()
    #expect(rig.probe.pending == PendingReplies(batches: 1, awaitsBatch: true, awaitsBeyondTmux: true))
    rig.probe.stop()
    #expect(rig.probe.pending == PendingReplies())
  }

  @Test func theWindowGivesItsSizeAndTheSizeOfACell() {
    let rig = Rig()
    #expect(rig.probe.measure((columns: 0, rows: 0, width: 0, height: 0)) == Size(80, 24))
    #expect(rig.probe.measure((columns: 100, rows: 30, width: 1000, height: 600)) == Size(100, 30))
    #expect(rig.probe.evidence.cell == Size(10, 20))
    #expect(rig.probe.measure((columns: 65_535, rows: 65_535, width: 0, height: 0)) == Size(2000, 1000))
    #expect(rig.probe.evidence.cell == nil)
  }
}
