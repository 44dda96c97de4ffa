import Library
import Media
import Platform
import Terminal

/// The user's own ssh, with a Blossom at its far end.
struct SSH {
  /// The login shell at the far end could be any shell, so it is only asked to start `sh`.
  private static let farCommand: String = #"sh -c 'PATH="$HOME/.local/bin:$PATH"; exec blossom sync --serve'"#

  /// The programs that take ssh's options, or pass them on to an ssh that follows them.
  private static let programs: [String] = ["ssh", "autossh"]
  private static let launchers: [String] = ["env", "nice", "sshpass", "torsocks"]

  let host: String
  /// What `--ssh` gave. It is run with the host and the far end's command after it.
  let given: [String]?
  /// Nobody is there to type a password.
  let isUnattended: Bool
  let environment: [String: String]

  /// Parts a command at its spaces, except for those inside quotes.
  static func words(in command: String) throws(UsageError) -> [String] {
    var words: [String] = [""]
    var quote: Character?
    for character in command {
      if character == quote {
        quote = nil
      } else if quote == nil && (character == "'" || character == "\"") {
        quote = character
      } else if quote == nil && character.isWhitespace {
        words.append("")
      } else {
        words[words.count - 1].append(character)
      }
    }
    words.removeAll(where: \.isEmpty)
    guard quote == nil, !words.isEmpty else {
      throw UsageError("--ssh takes a command with its quotes closed, such as: --ssh 'ssh -p 2222'")
    }
    return words
  }

  /// ssh keeps the first value that it gets for an option, so the user's own come first.
  var command: [String] {
    let words: [String] = given ?? ["ssh"]
    let names: [String] = words.map(\.fileName)
    let candidates: [String] = if Self.launchers.contains(names[0]) { names } else { [names[0]] }
    guard candidates.contains(where: Self.programs.contains) else { return words }
    guard isUnattended else { return words + SSHHost.options }
    return words + SSHHost.options + SSHHost.unattendedOptions
  }

  func sync(_ library: LibraryStore, _ options: SyncOptions) async throws -> SyncReport {
    let process: PipedProcess
    do {
      process = try PipedProcess(command + [host, Self.farCommand], environment: environment)
    } catch {
      throw Failure("\(command[0].singleLine) can't be run: \(error). Install it, or name another with --ssh.")
    }
    do {
      let report: SyncReport = try await HostSync(library: library, channel: process.duplex, host: host).run(options)
      _ = await process.finish()
      return report
    } catch {
      let ending: (status: Int32?, errors: String) = await process.finish()
      var failure = SyncFailure(error, description: explain(error, status: ending.status, errors: ending.errors))
      switch error.reason {
      case .olderBlossom: failure.needsBlossom = true
      case .noGreeting: failure.needsBlossom = ending.status == 127 || ending.status == 64
      default: break
      }
      throw failure
    }
  }

  private func explain(_ error: SyncError, status: Int32?, errors: String) -> String {
    let lines: [String] = errors.split(whereSeparator: \.isNewline).compactMap { String($0).singleLine.nonEmpty }
    let said: String = lines.last.map { ": \($0.truncated(to: 300).trimmingPeriod)." } ?? "."
    guard case .noGreeting(let printed) = error.reason else {
      guard error.reason == .cut else { return error.description }
      return "The connection to \(host) was cut\(said) Nothing is lost: sync again."
    }
    let login: String = ((given ?? ["ssh"]) + [host]).joined(separator: " ").singleLine
    switch status {
    case 127 where !errors.contains("shared librar"):
      return "There is no Blossom on \(host). Install it there, in ~/.local/bin or elsewhere on the PATH."
    case 64: return "The Blossom on \(host) is too old to sync. Update it there."
    case 255 where isUnattended && errors.contains("Permission denied"):
      return "\(host) wants a password, which can't be asked for here. Give ssh a key, and add it to your agent."
    case 255: return "Can't reach \(host)\(said) See that this works: \(login)"
    default:
      let instead: String = if lines.isEmpty && !printed.isEmpty { ". It printed \(printed.quoted)." } else { said }
      return "No Blossom answered on \(host)\(instead) See that this works: \(login) blossom --version"
    }
  }
}

extension Duplex: SyncChannel {}

extension String {
  fileprivate var trimmingPeriod: String { hasSuffix(".") ? String(dropLast()) : self }
}
