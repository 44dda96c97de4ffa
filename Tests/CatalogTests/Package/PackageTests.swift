import Catalog
import Platform
import Testing

struct PackageTests {
  private let folder = Files.folder(of: #filePath)

  @Test func theExampleRuns() async throws {
    let lines = try await suggestions(from: Bench().client())
    #expect(lines == ["Amber", "Brisk", "Copper"].map { "\($0) Harbour, by Copper Player" })
  }

  @Test func theManualShowsTheExampleAsItIsCompiled() throws {
    let example = String(decoding: try Files.read(folder + "/Example.swift", limit: .max), as: UTF8.self)
    let manual = String(decoding: try Files.read(folder + "/../../../docs/catalog.md", limit: .max), as: UTF8.self)
    #expect(manual.contains("```swift\n\(example)```\n"))
  }
}
