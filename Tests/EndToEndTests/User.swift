import Catalog
import Glibc
import Platform
import TestSupport
import Testing

/// Someone with a new home folder, the real binary, and a keys.json that points every service at a loopback server.
final class User: Sendable {
  private static let binaries = Files.folder(of: Processes.program(of: getpid()) ?? "")

  let home: ScratchFolder
  let server: LoopbackServer
  let environment: [String: String]

  init(keys: [Keys.Secret] = Keys.Secret.allCases, config: String = "{}", environment more: [String: String] = [:])
    throws
  {
    (home, server) = (try ScratchFolder(), try LoopbackServer())
    environment = [
      "HOME": home.path, "XDG_CONFIG_HOME": home["config"], "XDG_DATA_HOME": home["data"],
      "XDG_STATE_HOME": home["state"], "XDG_CACHE_HOME": home["cache"], "XDG_RUNTIME_DIR": home.path,
      "PATH": home["bin"] + ":" + Self.binaries + ":" + Program.searchPath, "LANG": "C.UTF-8",
    ].merging(more) { _, given in given }
    try home.write(FakeServices.keysJSON(origin: server.origin, with: keys), to: "config/blossom/keys.json")
    try home.write(config, to: "config/blossom/config.json")
  }

  var services: FakeServices { server.services }

  func start(_ command: [String], environment more: [String: String] = [:], input: String = "") throws -> Program {
    try Program(command, in: home.path, environment: environment.merging(more) { _, given in given }, input: input)
  }

  /// Runs a line of bash.
  @discardableResult
  func run(_ line: String, input: String = "") async throws -> Finished {
    try await start(["bash", "--norc", "-o", "pipefail", "-c", line], input: input).finish()
  }

  /// Runs a line that must succeed, and gives what it printed.
  @discardableResult
  func lines(_ line: String, sourceLocation: SourceLocation = #_sourceLocation) async throws -> [String] {
    let finished = try await run(line)
    try #require(finished.status == 0, "\(line): \(finished.errors)", sourceLocation: sourceLocation)
    return finished.lines
  }

  func savedNames() async throws -> [String] { try await lines("blossom list downloads | cut -f2") }

  func expectWholeStore(sourceLocation: SourceLocation = #_sourceLocation) async throws {
    let verdict = try await lines(
      "sqlite3 data/blossom/downloads.sqlite 'PRAGMA integrity_check' 'PRAGMA foreign_key_check'")
    #expect(verdict == ["ok"], sourceLocation: sourceLocation)
  }

  /// The living processes of this name that have this user's home, which no other test's can.
  func processes(named name: String) -> [(id: pid_t, arguments: String)] {
    Files.names(in: "/proc").compactMap { pid_t($0) }.compactMap { id in
      func fact(_ file: String) -> String {
        String(decoding: (try? Files.read("/proc/\(id)/\(file)", limit: .max)) ?? [], as: UTF8.self)
      }
      guard fact("comm").trimmed == name, fact("environ").contains("HOME=\(home.path)\0") else { return nil }
      return (id, fact("cmdline").singleLine)
    }
  }

  func send(_ signal: Int32, to name: String) throws { kill(try #require(processes(named: name).first).id, signal) }
}
