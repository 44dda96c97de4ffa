import Dispatch
import Platform

/// The byte stream to and from the terminal. Nothing but `settle` ever blocks.
@MainActor
final class TerminalConnection {
  enum Event {
    case tokens([InputParser.Token])
    /// There may be room for more output.
    case drained
    case lost
  }

  let device: TerminalDevice
  private(set) var flow: FlowControl
  var onEvent: @MainActor (Event) -> Void = { _ in }
  /// Gives the queries, other than fences, whose answers are on their way.
  var pendingReplies: @MainActor () -> PendingReplies = { PendingReplies() }

  private var parser: InputParser
  private var unsent: ArraySlice<UInt8> = []
  private var burst: (count: Int, start: FlowControl.Instant) = (0, .now)
  private var reader: ReadWatch?
  private var writer: (any DispatchSourceWrite)?
  private var isLost: Bool = false
  private let inputTimer: OneShotTimer = .init()

  init(device: TerminalDevice, keys: [Bytes: Key], isRemote: Bool) {
    self.device = device
    parser = InputParser(keys: keys)
    flow = FlowControl(isRemote: isRemote)
  }

  var admitsFrame: Bool { unsent.isEmpty && flow.admitsText }

  func listen() {
    guard reader == nil, !isLost else { return }
    reader = ReadWatch(device.descriptor) { [weak self] in self?.receive() }
    if reader == nil { lose() }
  }

  func stopListening() {
    writer?.cancel()
    inputTimer.cancel()
    reader = nil
    writer = nil
  }

  func send(_ bytes: Bytes, fenced: Bool = false) {
    guard !isLost, fenced || !bytes.isEmpty else { return }
    let now: FlowControl.Instant = .now
    if unsent.isEmpty {
      burst = (count: bytes.count, start: now)
      unsent = bytes[...]
    } else {
      burst.count += bytes.count
      unsent += bytes
    }
    if flow.send(bytes.count, forcingFence: fenced, at: now) { unsent += "\u{1B}[5n".utf8 }
    flush()
    guard !unsent.isEmpty, writer == nil, reader != nil else { return }
    writer = DispatchSource.makeWriteSource(fileDescriptor: device.descriptor, queue: .main).started { [weak self] in
      self?.flush()
      if self?.unsent.isEmpty == true { self?.onEvent(.drained) }
    }
  }

  func giveUpWaiting() { flow.giveUpWaiting() }

  /// Sends `exitSequence` and swallows every reply still owed, so that none reaches the next program.
  func settle(exitSequence: Bytes) {
    stopListening()
    let pending: PendingReplies = pendingReplies()
    let isOwed: Bool = flow.isAnswering || pending.awaitsBatch
    send(exitSequence, fenced: flow.isAnswering)
    let start: FlowControl.Instant = .now
    var deadline: FlowControl.Instant = start + silenceLimit
    var isAnswered: Bool = !isOwed
    while !isLost, !unsent.isEmpty || !isAnswered, device.wait(writing: !unsent.isEmpty, limit: deadline - .now) {
      let before: Int = unsent.count
      flush()
      let heard: Bool = read().contains(.reply(.status))
      if heard { isAnswered = !flow.awaitsAnswer }
      if heard || unsent.count < before {
        deadline = min(.now + silenceLimit, start + .seconds(5))
      }
    }
    if !isAnswered { flow.giveUpWaiting() }
    let lastChance: FlowControl.Instant = .now + .milliseconds(200)
    while pending.awaitsBeyondTmux, !isLost, .now < lastChance, device.wait(writing: false, limit: lastChance - .now) {
      _ = read()
    }
    guard !unsent.isEmpty else { return }
    unsent = []
    device.discardUnsentOutput()
    _ = device.write((Modes.interruption + exitSequence)[...])
  }

  private func flush() {
    while !unsent.isEmpty {
      guard let count = device.write(unsent) else { return lose() }
      if count == 0 { return }
      unsent = unsent.dropFirst(count)
    }
    unsent = []
    writer?.cancel()
    writer = nil
    flow.noteDrained(burst.count, in: .now - burst.start)
    burst.count = 0
  }

  private func read() -> [InputParser.Token] {
    guard let bytes = device.read() else {
      lose()
      return []
    }
    let tokens: [InputParser.Token] = parser.feed(bytes)
    for token in tokens where token == .reply(.status) { flow.noteAnswer(at: .now) }
    return tokens
  }

  private func receive() {
    let tokens: [InputParser.Token] = read()
    awaitMoreInput()
    if !tokens.isEmpty { onEvent(.tokens(tokens)) }
  }

  private func awaitMoreInput() {
    inputTimer.set(after: parser.timeout(expectingReplies: isOwedReplies)) { [weak self] in
      guard let self else { return }
      // A busy main queue may run this before the read that is already due.
      if device.wait(writing: false, limit: .nanoseconds(1)) { return receive() }
      let tokens: [InputParser.Token] = parser.expire(expectingReplies: isOwedReplies)
      awaitMoreInput()
      if !tokens.isEmpty { onEvent(.tokens(tokens)) }
    }
  }

  /// How long `settle` waits for a sign of life.
  private var silenceLimit: Duration { if flow.isAnswering { .milliseconds(1500) } else { .milliseconds(250) } }

  private var isOwedReplies: Bool {
    let pending: PendingReplies = pendingReplies()
    return pending.awaitsBeyondTmux || pending.batches > 0 || flow.awaitsAnswer
  }

  /// Reported later, since this may run inside a call from the listener.
  private func lose() {
    isLost = true
    unsent = []
    stopListening()
    DispatchQueue.main.async { [weak self] in self?.onEvent(.lost) }
  }
}
