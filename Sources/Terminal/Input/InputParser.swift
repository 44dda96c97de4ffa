import Platform

/// Reads keys, the mouse, pastes and the terminal's replies from one stream of bytes, however it is split.
package struct InputParser: Sendable {
  package enum Token: Equatable, Sendable {
    case input(Input)
    case reply(TerminalReply)
    case focus(Bool)
  }

  private enum State {
    case ground
    case character(remaining: Int)
    case escape
    /// An Esc has been given out as a key, but may yet prove to be the start of a late reply. So may the bytes
    /// in `given`, which followed it. What comes next is held for as long as it looks like more of one.
    case afterEscapeKey(given: Bytes)
    case sequence
    /// The three raw bytes of an old-style mouse report.
    case mouse
    /// OSC, DCS or APC.
    case string
    case stringEscape
    case paste(matched: Int)
  }

  /// More of a paste than this is dropped.
  package static let pasteLimit: Int = 65_536
  private static let escape: UInt8 = 0x1B
  /// The Linux console's function keys start with a second bracket.
  private static let consoleKeyStart: Bytes = .init("\u{1B}[[".utf8)
  private static let mouseStart: Bytes = .init("\u{1B}[M".utf8)
  private static let pasteStart: Bytes = .init("\u{1B}[200~".utf8)
  private static let pasteEnd: Bytes = .init("\u{1B}[201~".utf8)

  private let keys: [Bytes: Key]
  private var state: State = .ground
  private var held: Bytes = []
  private var tokens: [Token] = []

  /// `keys` are the terminal's own sequences, which come before the common ones.
  package init(keys: [Bytes: Key] = [:]) { self.keys = keys }

  package mutating func feed(_ bytes: Bytes) -> [Token] {
    for byte in bytes { read(byte) }
    defer { tokens = [] }
    return tokens
  }

  /// How long to wait for more bytes before calling `expire`. Nil if nothing is undecided.
  package func timeout(expectingReplies: Bool) -> Duration? {
    // While replies are due, a slow link may split one anywhere, so it is worth waiting longer for the rest.
    let afterEscape: Duration = if expectingReplies { .milliseconds(250) } else { .milliseconds(25) }
    let afterOpening: Duration = if expectingReplies { .seconds(1) } else { .milliseconds(100) }
    return switch state {
    case .escape: afterEscape
    case .sequence where held.count == 2, .string where held.count == 2: afterOpening
    case .afterEscapeKey where !held.isEmpty: afterOpening
    case .afterEscapeKey(let given) where !given.isEmpty && !expectingReplies: .seconds(2)
    case .character: .milliseconds(500)
    case .paste: .seconds(3)
    default: nil
    }
  }

  /// Decides what the bytes so far meant, now that no more have followed.
  package mutating func expire(expectingReplies: Bool) -> [Token] {
    switch state {
    case .escape:
      emit(.escape)
      watchForLateReply(given: [])
    case .afterEscapeKey(let given) where !held.isEmpty:
      let typed: Bytes = held
      readAgain(typed)
      watchForLateReply(given: given + typed)
    case .afterEscapeKey(let given): if !given.isEmpty && !expectingReplies { state = .ground }
    case .sequence, .string:
      guard held.count == 2, !expectingReplies else { break }
      emit(.alt(Character(Unicode.Scalar(held[1]))))
      watchForLateReply(given: [held[1]])
    case .character: state = .ground
    case .paste: endPaste()
    default: break
    }
    return feed([])
  }

  private mutating func read(_ byte: UInt8) {
    switch state {
    case .ground: start(with: byte)
    case .character(let remaining): continueCharacter(with: byte, remaining: remaining)
    case .escape: continueEscape(with: byte)
    case .afterEscapeKey(let given): continueAfterEscapeKey(with: byte, given: given)
    case .sequence: continueSequence(with: byte)
    case .mouse: continueMouseReport(with: byte)
    case .string: continueString(with: byte)
    case .stringEscape where byte == UInt8(ascii: "\\"): endString()
    case .stringEscape: continueEscape(with: byte)
    case .paste(let matched): continuePaste(with: byte, matched: matched)
    }
  }

  private mutating func start(with byte: UInt8) {
    state = .ground
    held = [byte]
    switch byte {
    case Self.escape: state = .escape
    case 0x0D, 0x0A: emit(.enter)
    case 0x09: emit(.tab)
    case 0x08, 0x7F: emit(.backspace)
    case 0x01...0x1A: emit(.control(Character(Unicode.Scalar(byte + 0x60))))
    case 0x20..<0x7F: emit(.character(Character(Unicode.Scalar(byte))))
    case 0xC2..<0xE0: state = .character(remaining: 1)
    case 0xE0..<0xF0: state = .character(remaining: 2)
    case 0xF0...0xF4: state = .character(remaining: 3)
    default: break
    }
  }

  private mutating func continueCharacter(with byte: UInt8, remaining: Int) {
    guard byte & 0xC0 == 0x80 else { return start(with: byte) }
    held.append(byte)
    guard remaining == 1 else {
      state = .character(remaining: remaining - 1)
      return
    }
    state = .ground
    guard let scalar = String(validating: held, as: UTF8.self)?.unicodeScalars.first else { return }
    if !scalar.steersTerminal { emit(.character(Character(scalar))) }
  }

  private mutating func continueEscape(with byte: UInt8) {
    held = [Self.escape, byte]
    switch Unicode.Scalar(byte) {
    case "[", "O": state = .sequence
    case "]", "P", "_": state = .string
    case " "..."~": emit(keys[held] ?? .alt(Character(Unicode.Scalar(byte))))
    default:
      emit(.escape)
      start(with: byte)
    }
  }

  private mutating func watchForLateReply(given: Bytes) {
    state = .afterEscapeKey(given: given)
    held = []
  }

  private mutating func continueAfterEscapeKey(with byte: UInt8, given: Bytes) {
    held.append(byte)
    switch SequenceOpening(given + held, mayBeKey: given.isEmpty) {
    case .whole: readAgain([Self.escape] + given + held)
    case .partial: break
    case .none: readAgain(held)
    }
  }

  private mutating func readAgain(_ bytes: Bytes) {
    state = .ground
    for byte in bytes { read(byte) }
  }

  private mutating func continueSequence(with byte: UInt8) {
    guard (0x20..<0x7F).contains(byte) else { return start(with: byte) }
    if held.count < 256 || byte >= 0x40 { held.append(byte) }
    if let key = keys[held] { return emit(key) }
    guard byte >= 0x40, held != Self.consoleKeyStart else { return }
    if held == Self.pasteStart {
      state = .paste(matched: 0)
      held = []
    } else if held == Self.mouseStart {
      state = .mouse
    } else {
      finish(ControlSequence(held).token)
    }
  }

  /// The button, the column and the row are one byte each, with 32 added to make it printable.
  private mutating func continueMouseReport(with byte: UInt8) {
    held.append(byte)
    guard held.count == 6 else { return }
    let input = Input(button: Int(held[3]) - 32, column: Int(held[4]) - 32, row: Int(held[5]) - 32)
    finish(input.map(Token.input))
  }

  private mutating func continueString(with byte: UInt8) {
    let replyOpenings: String = if held[1] == UInt8(ascii: "_") { "G" } else { "0123456789>!" }
    if held.count == 2, !replyOpenings.utf8.contains(byte) {
      emit(.alt(Character(Unicode.Scalar(held[1]))))
      return start(with: byte)
    }
    switch byte {
    case 0x07: endString()
    case Self.escape: state = .stringEscape
    // No reply holds a control, so Ctrl-C gets out of one that never ends.
    case ..<0x20: start(with: byte)
    default: if held.count < 256 { held.append(byte) }
    }
  }

  private mutating func endString() { finish(TerminalReply(string: Bytes(held.dropFirst(2))).map(Token.reply)) }

  private mutating func continuePaste(with byte: UInt8, matched: Int) {
    if byte == Self.pasteEnd[matched] {
      state = .paste(matched: matched + 1)
      if matched + 1 == Self.pasteEnd.count { endPaste() }
      return
    }
    state = .paste(matched: byte == Self.escape ? 1 : 0)
    guard held.count < Self.pasteLimit else { return }
    held += Self.pasteEnd[..<matched]
    if byte != Self.escape { held.append(byte) }
  }

  private mutating func endPaste() {
    finish(.input(.paste(String(decoding: held.prefix(Self.pasteLimit), as: UTF8.self))))
  }

  private mutating func emit(_ key: Key) { finish(.input(.key(key))) }

  private mutating func finish(_ token: Token?) {
    if let token { tokens.append(token) }
    state = .ground
  }
}
