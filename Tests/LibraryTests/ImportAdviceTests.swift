import Testing

@testable import Library

struct ImportAdviceTests {
  private let library = TestLibrary()

  private func advisesUndo(dryRun: Bool) async throws -> Bool {
    let report = try await library.importing("Title,Year,Rating\nSalt,1999,4".utf8, dryRun: dryRun)
    try #require(report.notes.contains { $0.contains("--columns rating10=Rating") })
    return report.notes.contains { $0.contains("undo") }
  }

  @Test func onlyAnImportThatChangedSomethingAdvisesAnUndo() async throws {
    #expect(try await !advisesUndo(dryRun: true))
    #expect(try await advisesUndo(dryRun: false))
    #expect(try await !advisesUndo(dryRun: false))
  }
}
