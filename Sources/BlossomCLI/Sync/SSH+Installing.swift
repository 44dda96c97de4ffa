import Library
import Platform

/// Putting the portable file on a host that has no Blossom, or an old one.
extension SSH {
  /// Long enough to type a password.
  private static let patience: Duration = .seconds(120)
  private static let factsCommand: String = "sh -c 'uname -sm; getconf GNU_LIBC_VERSION'"
  private static let receipt: String = "blossom is installed"

  /// As `sync`, but where that needs a Blossom and `file` would run there, it offers to copy that, and tries again.
  func sync(_ library: LibraryStore, _ options: SyncOptions, offering file: PortableFile, agrees: (String) -> Bool)
    async throws -> SyncReport
  {
    do { return try await sync(library, options) } catch let failure as SyncFailure where failure.needsBlossom {
      guard file.wouldRun(given: try await run(Self.factsCommand, input: []).output),
        agrees("\(failure)\nCopy this Blossom to ~/.local/bin there?")
      else { throw failure }
      try await install(file)
      return try await sync(library, options)
    }
  }

  /// What is there is replaced only by a file that has arrived whole, and has started.
  private func install(_ file: PortableFile) async throws {
    let contents: Bytes = try Files.read(file.path, limit: .max)
    let steps: [String] = [
      "mkdir -p ~/.local/bin", "cd ~/.local/bin", #"trap "rm -f .blossom.$$" 0"#,
      "head -c \(contents.count) >.blossom.$$", "test $(wc -c <.blossom.$$) -eq \(contents.count)",
      "chmod 755 .blossom.$$", "./.blossom.$$ --version", "mv -f .blossom.$$ blossom", "echo \(Self.receipt)",
    ]
    let ending: (output: String, errors: String) = try await run(
      "sh -c '\(steps.joined(separator: " && "))'", input: contents)
    guard ending.output.contains(Self.receipt) else {
      let cause: String = String(ending.errors.singleLine.suffix(300)).nonEmpty ?? "The connection was cut."
      throw Failure("Blossom was not copied to \(host), where all is as it was. \(cause)")
    }
  }

  private func run(_ farCommand: String, input: Bytes) async throws -> (output: String, errors: String) {
    let process = try PipedProcess(command + [host, farCommand], environment: environment)
    let output: Bytes = try await Threads.run { _ in
      // If it does not take all, its output and errors say why.
      _ = process.duplex.write(input, within: Self.patience)
      var output: Bytes = []
      while case let piece = process.duplex.read(within: Self.patience), !piece.isEmpty {
        output = (output + piece).suffix(4096)
      }
      return output
    }
    return (String(decoding: output, as: UTF8.self), await process.finish().errors)
  }
}
