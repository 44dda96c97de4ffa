import Platform

/// How a program ended, and all that it printed.
package struct Finished: Sendable {
  package let status: Int32
  package let output: String
  package let errors: String

  package var lines: [String] { output.split(separator: "\n").map(String.init) }
}

/// Another program, running in a folder and an environment of the test's choosing.
package struct Program: Sendable {
  package static let searchPath = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin"

  private let child: ChildProcess
  private let streams: ScratchFolder

  package init(_ command: [String], in folder: String = "/", environment: [String: String] = [:], input: String = "")
    throws
  {
    streams = try ScratchFolder()
    let script = #"cd "$1" && shift && exec "$@" >"$0/output" 2>"$0/errors""#
    child = try ChildProcess(
      ["/bin/sh", "-c", script, streams.path, folder] + command,
      environment: environment.merging(["PATH": Self.searchPath]) { given, _ in given }, input: Bytes(input.utf8))
  }

  /// What it has printed so far.
  package var output: String { streams.read("output") }

  package var errors: String { streams.read("errors") }

  package func send(_ signal: Signal) { child.send(signal) }

  /// One that hangs is killed after two minutes.
  @discardableResult
  package func finish() async -> Finished {
    let watchdog = Task { [child] in
      try await Task.sleep(for: .seconds(120))
      child.send(.kill)
    }
    defer { watchdog.cancel() }
    return Finished(status: await child.outcome().status, output: output, errors: errors)
  }
}

extension Reply {
  /// JSON and this many spaces after it, which pack to a thousandth of their size.
  package static func gzipped(_ json: String, spaces: Int = 0) async throws -> Reply {
    let folder = try ScratchFolder()
    let script = #"(cat; head -c "$0" /dev/zero | tr '\0' ' ') | gzip >body"#
    try await Program(["sh", "-c", script, String(spaces)], in: folder.path, input: json).finish()
    return Reply(bytes: try Files.read(folder["body"], limit: .max), headers: ["Content-Encoding": "gzip"])
  }
}
