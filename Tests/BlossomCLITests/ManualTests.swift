import Catalog
import Platform
import Testing

@testable import BlossomCLI

struct ManualTests {
  @Test func theReferenceInTheDocsIsTheOneThatTheTablesGive() throws {
    let root = Files.folder(of: Files.folder(of: Files.folder(of: #filePath)))
    let written = String(decoding: try Files.read(root + "/docs/reference.md", limit: .max), as: UTF8.self)
    #expect(written == Manual.reference + "\n")
  }

  @Test func theChangelogStartsWithThisVersion() throws {
    let root = Files.folder(of: Files.folder(of: Files.folder(of: #filePath)))
    let written = String(decoding: try Files.read(root + "/CHANGELOG.md", limit: .max), as: UTF8.self)
    #expect(written.split(separator: "\n").first { $0.hasPrefix("## ") } == "## \(Product.version)")
  }
}
