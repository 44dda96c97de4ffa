import Glibc
import Platform
import TestSupport
import Testing

@testable import Terminal

@MainActor
struct ProbeTests {
  /// A probe, and each thing that it has written to the terminal.
  @MainActor
  final class Rig {
    let clock = ManualClock(Date(timeIntervalSince1970: 1_700_000_000))
    private(set) var sent: [String] = []
    private(set) var changes = 0
    private let environment: [String: String]

    lazy var probe: Probe = {
      let probe = Probe(evidence: Evidence(environment: environment), time: clock.time) { [weak self] bytes, _ in
        self?.sent.append(String(decoding: bytes, as: UTF8.self))
      }
      probe.onChange = { [weak self] in self?.changes += 1 }
      return probe
    }()

    init(term: String = "xterm-256color", path: String = "/bin") {
      environment = ["TERM": term, "LANG": "C.UTF-8", "PATH": path]
    }

    var questionsThroughTmux: Int { sent.count { $0.hasPrefix("\u{1B}Ptmux;") } }

    /// Waits until the probe's timers are exactly these, shortest first.
    func awaitTimers(_ seconds: [TimeInterval]) async throws {
      try await waitUntil("the timers are \(seconds), not \(clock.waits)") {
        // A date does not hold a fraction of a second exactly.
        clock.waits.elementsEqual(seconds) { abs($0 - $1) < 0.001 }
      }
    }

    /// Lets the probe's only timer run out.
    func runOutTimer(of seconds: TimeInterval) async throws {
      try await awaitTimers([seconds])
      clock.advance(seconds: seconds)
    }

    func answer(_ replies: [TerminalReply]) {
      for reply in replies { probe.note(reply) }
    }
  }

  private let firstQuestions: String = "\u{1B}[>c\u{1B}[>q\u{1B}[16t\u{1B}]11;?\u{1B}\\\u{1B}[c"
  private let kitty: [TerminalReply] = [.model([1, 4000, 35]), .name("kitty(0.35.2)"), .attributes([62])]
  private let tmux: [TerminalReply] = [.model([84, 0, 0]), .name("tmux 3.6"), .attributes([1, 2, 4])]
  private let mosh: [TerminalReply] = [.model([1, 10, 0]), .attributes([62])]

  /// A rig whose pane has the focus, and which has just asked the terminal beyond a remote tmux.
  private func rigAskingBeyondTmux() -> Rig {
    let rig = Rig()
    rig.probe.ask()
    rig.probe.noteFocus(true)
    rig.answer(tmux)
    return rig
  }

  private func installMosh(_ script: String) throws -> ScratchFolder {
    let folder = try ScratchFolder()
    chmod(try folder.write("#!/bin/sh\n\(script)\n", to: "mosh-server"), 0o700)
    return folder
  }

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
    #expect(rig.questionsThroughTmux == 0)
    try await rig.runOutTimer(of: 0.2)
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

  @Test func aSilentTerminalIsWaitedForASecondAndItsAnswerForTwentyMore() async throws {
    let rig = Rig()
    rig.probe.ask()
    try await rig.runOutTimer(of: 1)
    try await waitUntil("it stops waiting") { rig.probe.isFinished }
    #expect(rig.changes == 1)
    #expect(rig.probe.pending == PendingReplies(batches: 1))
    try await rig.runOutTimer(of: 20)
    try await waitUntil("the answer counts as lost") { rig.probe.pending == PendingReplies() }
  }

  @Test func aSilentTerminalBeyondTmuxIsWaitedForASecondAndNotWatched() async throws {
    let rig = rigAskingBeyondTmux()
    #expect(!rig.probe.isFinished)
    try await rig.runOutTimer(of: 1)
    try await waitUntil("it stops waiting") { rig.probe.isFinished }
    #expect(rig.changes == 1)
    #expect(rig.clock.waits.isEmpty)
  }

  @Test func theWatchAsksTmuxAloneEveryThreeSecondsUnlessItOwesAnAnswer() async throws {
    let rig = rigAskingBeyondTmux()
    rig.answer(kitty)
    try await rig.runOutTimer(of: 3)
    try await rig.awaitTimers([1, 3])
    #expect(rig.sent.dropFirst(2) == [firstQuestions])

    rig.clock.advance(seconds: 3)
    try await rig.awaitTimers([3, 20])
    #expect(rig.sent.dropFirst(2) == [firstQuestions])

    rig.answer(tmux)
    try await rig.runOutTimer(of: 3)
    try await rig.awaitTimers([1, 3])
    #expect(rig.sent.dropFirst(2) == [firstQuestions, firstQuestions])

    rig.probe.stop()
    #expect(rig.clock.waits.isEmpty)
  }

  @Test func aKeyAfterAnAbsenceAsksBeyondTmuxAgain() async throws {
    let rig = rigAskingBeyondTmux()
    defer { rig.probe.stop() }
    try await rig.runOutTimer(of: 1)
    try await waitUntil("it stops waiting") { rig.probe.isFinished }
    rig.clock.advance(seconds: 6)
    rig.probe.noteKey()
    try await rig.runOutTimer(of: 0.2)
    try await waitUntil("the terminal is asked again") { rig.questionsThroughTmux == 2 }
  }

  @Test func leavingThePaneTakesBackTheQuestionThatAKeyWouldAsk() async throws {
    let rig = Rig(term: "tmux-256color")
    rig.probe.ask()
    rig.answer(tmux)
    rig.probe.noteKey()
    try await rig.awaitTimers([0.2])
    rig.probe.noteFocus(false)
    #expect(rig.clock.waits.isEmpty)
  }

  @Test(arguments: [("1.3.2", ColorDepth.indexed256), ("1.4.0", .direct)])
  func moshIsAskedItsVersion(version: String, depth: ColorDepth) async throws {
    let folder = try installMosh(#"[ "$1" = --version ] && echo "mosh-server (mosh \#(version))""#)
    defer { withExtendedLifetime(folder) {} }
    let rig = Rig(path: folder.path)
    rig.probe.ask()
    rig.answer(mosh)
    #expect(!rig.probe.isSettled)
    try await waitUntil("mosh has answered") { rig.probe.isSettled }
    #expect(rig.probe.evidence.moshVersion == version.versionNumbers)
    #expect(rig.probe.evidence.capabilities.depth == depth)
    #expect(rig.changes == 1)
  }

  @Test func aMoshThatHangsIsWaitedForASecond() async throws {
    let folder = try installMosh("exec /bin/sleep 600")
    defer { withExtendedLifetime(folder) {} }
    let rig = Rig(path: folder.path)
    rig.probe.ask()
    rig.answer(mosh)
    try await rig.runOutTimer(of: 1)
    try await waitUntil("it stops waiting") { rig.probe.isSettled }
    #expect(rig.probe.evidence.capabilities.depth == .indexed256)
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
