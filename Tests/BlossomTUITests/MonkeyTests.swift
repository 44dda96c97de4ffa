import Platform
import Testing

/// `MONKEY_STEPS` sets the steps of each random run.
@MainActor struct MonkeyTests {
  private static let steps = ProcessInfo.processInfo.environment["MONKEY_STEPS"].flatMap { Int($0) } ?? 600

  @Test(arguments: zip(MonkeySetup.allCases, [1, 2, 3, 4] as [UInt64]))
  func nothingBreaks(setup: MonkeySetup, seed: UInt64) async throws {
    var monkey = try await Monkey(setup, seed: seed)
    for step in 0..<Self.steps {
      if step.isMultiple(of: 4) { try await monkey.explore() } else { try await monkey.stumble() }
    }
    try await monkey.finish()
  }

  /// Answers race with keys, so a seed does not fix the path. The monkey goes on until it has been everywhere.
  @Test func theMonkeyReachesEveryScreenPanelAndAction() async throws {
    let types = try await MonkeyCoverage.declaredTypes()
    try #require(types.isSuperset(of: ["HomeScreen", "HelpOverlay", "PagedList"]))
    var monkey = try await Monkey(.dashboard, seed: 5)
    for round in 0..<60 where !monkey.coverage.missing(ofTypes: types).isEmpty {
      if round > 0 { try await monkey.restart(.regular) }
      for step in 1...200 {
        if step.isMultiple(of: 4) { try await monkey.stumble() } else { try await monkey.explore() }
      }
    }
    #expect(monkey.coverage.missing(ofTypes: types) == [])
    try await monkey.finish()
  }
}
