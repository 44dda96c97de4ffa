import Platform
import Testing

struct SyncSimulationTests {
  /// `SYNC_HISTORIES` runs more, and `SYNC_SEED` names the first.
  @Test func librariesConvergeAndLoseNothing() async throws {
    let environment = ProcessInfo.processInfo.environment
    let first = environment["SYNC_SEED"].flatMap { UInt64($0) } ?? 1
    let count = environment["SYNC_HISTORIES"].flatMap { UInt64($0) } ?? 40
    var failures = 0
    for seed in first..<first + count where failures < 5 {
      let simulation = try SyncSimulation(seed: seed)
      var faults: [String]
      do { faults = try await simulation.run() } catch { faults = ["\(error)"] }
      if !faults.isEmpty { failures += 1 }
      #expect(faults.count == 0, "seed \(seed): \((faults.prefix(3) + simulation.log).joined(separator: "\n"))")
    }
  }

  @Test func aLaterMatchOutweighsAnEarlierOneThatWasLookedUpSince() async throws {
    #expect(try await SyncSimulation(seed: 16_086).run() == [])
  }
}
