import Glibc
import Platform
import TestSupport
import Testing

struct DurabilityTests {
  let user: User

  init() throws { user = try User() }

  @Test func twoHundredKillsLoseNoConfirmedChange() async throws {
    async let (first, second) = (writeUntilKilled(times: 100, seed: 1), writeUntilKilled(times: 100, seed: 2))
    let (one, other) = try await (first, second)
    let names = try await user.savedNames()
    #expect(Set(names).count == names.count)
    #expect((one.kept + other.kept).filter { !names.contains($0) } == [])
    #expect((one.deleted + other.deleted).filter(names.contains) == [])
    #expect(!one.kept.isEmpty && !one.deleted.isEmpty)
    try await user.expectWholeStore()
  }

  @Test func eightWritersLoseNothing() async throws {
    let writers = try (0..<8).map { writer in
      let steps = (0..<4).map { "blossom add tmdb:movie:\(100_000 + writer * 4 + $0)" }
      let rest = [
        "echo Row \(writer) >\(writer).txt", "blossom import --offline \(writer).txt",
        "blossom remove tmdb:movie:\(100_000 + writer * 4)",
      ]
      return try user.start(["sh", "-c", (steps + rest).joined(separator: " && ")])
    }
    for writer in writers {
      let finished = await writer.finish()
      #expect(finished.status == 0 && !finished.errors.contains("locked"), "\(finished)")
    }
    let expected = (0..<32).map { $0 % 4 == 0 ? "Row \($0 / 4)" : Invented.name("Harbour", $0) }
    #expect(try await user.savedNames().sorted() == expected.sorted())
    try await user.expectWholeStore()
  }

  /// Saves, imports and deletes in turn, and gives the names whose fate Blossom confirmed.
  private func writeUntilKilled(times: Int, seed: Int) async throws -> (kept: [String], deleted: [String]) {
    var random = SeededGenerator(seed: UInt64(seed))
    var (kept, deleted, saved) = ([String](), [String](), [Int]())
    var (kills, step) = (0, 0)
    // Each command's window follows how long it takes here, so that kills land all through it and some miss.
    var windows = [0.1, 0.1, 0.1]
    while kills < times || deleted.isEmpty {
      step += 1
      let place = seed * 10_000 + step
      let rows = (0..<20).map { "Row \(place) of \($0)x" }
      let victim = step % 3 == 2 ? saved.popLast() : nil
      let kind = victim != nil ? 2 : step % 3 % 2
      let name = Invented.name("Harbour", victim ?? place)
      let command =
        kind == 1
        ? ["import", "--offline", try user.home.write(rows.joined(separator: "\n"), to: "\(place).txt")]
        : [kind == 0 ? "add" : "remove", "tmdb:movie:\(100_000 + (victim ?? place))"]
      let program = try user.start(["blossom"] + command)
      try await Task.sleep(for: .seconds(windows[kind] * Double.random(in: 0.3...1, using: &random)))
      program.send(.kill)
      let finished = await program.finish()
      try #require([0, 128 + SIGKILL].contains(finished.status), "\(command): \(finished)")
      kills += finished.status == 0 ? 0 : 1
      windows[kind] *= finished.status == 0 ? 0.8 : 1.1

      kept.removeAll { $0 == name }
      guard !finished.output.isEmpty else { continue }
      switch kind {
      case 0: (kept, saved) = (kept + [name], saved + [place])
      case 1: kept += rows
      default: deleted.append(name)
      }
    }
    return (kept, deleted)
  }
}
