import Testing

@testable import BlossomCLI

struct ProgressMeterTests {
  @Test(arguments: [
    (0, 0, 0.0, "[                    ] 0 of 0"), (2, 100, 9, "[                    ] 2 of 100"),
    (50, 100, 10, "[##########          ] 50 of 100, 10 s left"),
    (1000, 5000, 40, "[####                ] 1000 of 5000, 3 min left"),
  ])
  func theTimeLeftComesOnceItMeansSomething(done: Int, total: Int, seconds: Double, expected: String) {
    #expect(ProgressMeter.line("Matching", done: done, of: total, seconds: seconds) == "Matching " + expected)
  }
}
