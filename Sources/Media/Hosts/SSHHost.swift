import Catalog
import Platform

/// Why something on another machine could not be had. It is a sentence that names the cause and the fix.
package struct RemoteFailure: Error, Equatable, CustomStringConvertible {
  package let description: String

  init(_ description: String) { self.description = description }
}

/// A machine that the user's own ssh reaches. It needs only a shell and the usual small programs.
package struct SSHHost: Sendable {
  /// A host's entry in the ssh config may ask for a terminal, a command or tunnels, which are meant for logging in.
  package static let options: [String] = [
    "-T", "-o", "RemoteCommand=none", "-o", "ClearAllForwardings=yes", "-o", "PermitLocalCommand=no",
    "-o", "ServerAliveInterval=15",
  ]
  package static let unattendedOptions: [String] = ["-o", "BatchMode=yes", "-o", "ConnectTimeout=20"]

  /// What a script exits with when its file or folder is not there.
  static let missing: Int32 = 3
  /// A drive that has spun down takes a while to answer.
  private static let patience: Duration = .seconds(90)
  private static let longestGreeting: Int = 1 << 20

  package let name: String
  private let environment: [String: String]

  package init(_ name: String, environment: [String: String]) {
    self.name = name
    self.environment = environment
  }

  /// The whole path of a folder that may be given from the user's home there. It blocks.
  package func wholePath(of folder: String, while isWanted: () -> Bool) throws(RemoteFailure) -> String {
    let relative: String = if folder == "~" || folder.hasPrefix("~/") { "." + folder.dropFirst() } else { folder }
    let path: String = if relative.hasPrefix("/") { relative } else { "./" + relative }
    var printed: Bytes = []
    let ending: Ending = try run("cd \(path.forShell) || exit \(Self.missing)\npwd", while: isWanted) { piece in
      printed += piece
      return printed.count < 1 << 16
    }
    guard ending.status == 0, printed.first == UInt8(ascii: "/") else {
      throw RemoteFailure("There is no folder \(folder.singleLine) on \(name), or you may not enter it.")
    }
    return String(decoding: printed.dropLast(), as: UTF8.self)
  }

  /// Reads a file from `offset` on, and blocks meanwhile. `begin` is told of the file first, and it and `take` return
  /// whether to go on.
  func read(
    _ path: String, from offset: Int, while isWanted: () -> Bool, begin: (FileVersion) -> Bool,
    take: (UnsafeRawBufferPointer) -> Bool
  ) throws(RemoteFailure) {
    let script = """
      file=\(path.forShell)
      [ -f "$file" ] && [ -r "$file" ] || exit \(Self.missing)
      stat -L -c '%s %Y' "$file" 2>/dev/null || stat -L -f '%z %m' "$file" || exit
      exec tail -c +\(offset + 1) "$file"
      """
    var head: Bytes? = []
    let ending: Ending = try run(script, while: isWanted) { piece in
      guard let start = head else { return take(piece) }
      guard let end = piece.firstIndex(of: UInt8(ascii: "\n")) else {
        head = start + piece
        return start.count < 100
      }
      let words: [Substring] = String(decoding: start + piece[..<end], as: UTF8.self).split(separator: " ")
      guard words.count == 2, let size = Int(words[0]), size >= 0 else { return false }
      head = nil
      guard begin(FileVersion(size: size, stamp: String(words[1]))) else { return false }
      return take(UnsafeRawBufferPointer(rebasing: piece[(end + 1)...]))
    }
    guard isWanted(), head != nil || ending.status ?? 0 != 0 else { return }
    guard ending.status != Self.missing else {
      throw RemoteFailure("\(path.fileName.singleLine) is no longer on \(name), or its drive is not mounted there.")
    }
    throw RemoteFailure("\(path.fileName.singleLine) can't be read on \(name)\(ending.said)")
  }

  struct Ending {
    /// Nil if it was stopped before its end.
    let status: Int32?
    let errors: String

    /// The last line of its errors, as the end of a sentence.
    var said: String {
      let lines: [String] = errors.split(whereSeparator: \.isNewline).compactMap { String($0).singleLine.nonEmpty }
      guard let last = lines.last?.prefix(300) else { return "." }
      return ": \(last.hasSuffix(".") ? last.dropLast() : last)."
    }
  }

  /// Runs a script for `sh`, and hands over what it prints until `take` returns false.
  ///
  /// The script goes in as input. So no name in it meets the login shell, which could be any, or shows in a list of
  /// processes.
  func run(_ script: String, while isWanted: () -> Bool, take: (UnsafeRawBufferPointer) -> Bool) throws(RemoteFailure)
    -> Ending
  {
    // A login may print a greeting, so the script's own output begins after this.
    let mark = "blossom-\(UInt64.random(in: 0 ... .max))"
    // In braces, nothing runs unless all of it has arrived.
    let whole = "{\nLC_ALL=C; export LC_ALL\necho \(mark)\n\(script)\n} </dev/null\n"
    let output: ProcessOutput
    do {
      let command: [String] = ["ssh"] + Self.options + Self.unattendedOptions + [name, "sh"]
      output = try ProcessOutput(command, input: Bytes(whole.utf8), environment: environment)
    } catch {
      throw RemoteFailure("ssh can't be run: \(error). Install it to reach \(name).")
    }
    var greeting: Bytes? = []
    while let piece = output.next(within: Self.patience, while: isWanted) {
      let goesOn: Bool
      if let earlier = greeting {
        let printed: Bytes = earlier + piece
        let start: Int? = printed.firstRange(of: Bytes((mark + "\n").utf8))?.upperBound
        greeting = if start == nil { printed } else { nil }
        goesOn = start.map { printed[$0...].withUnsafeBytes(take) } ?? (printed.count < Self.longestGreeting)
      } else {
        goesOn = take(piece)
      }
      guard goesOn else { return Ending(status: nil, errors: "") }
    }
    guard isWanted() else { return Ending(status: nil, errors: "") }
    let (status, errors) = output.finish()
    let ending = Ending(status: status, errors: errors)
    guard greeting == nil else { throw RemoteFailure(whyNoShell(ending)) }
    guard let status, status < 128 else { throw RemoteFailure("The connection to \(name) was cut\(ending.said)") }
    return ending
  }

  private func whyNoShell(_ ending: Ending) -> String {
    if ending.errors.contains("Permission denied") {
      return "\(name) wants a password, which can't be asked for here. Give ssh a key, and add it to your agent."
    }
    let fault: String = if ending.status ?? 255 == 255 { "Can't reach \(name)" } else { "\(name) gave no shell" }
    return "\(fault)\(ending.said) See that this works: ssh \(name) true"
  }
}
