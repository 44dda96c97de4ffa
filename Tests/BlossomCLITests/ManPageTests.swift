import Testing

@testable import BlossomCLI

struct ManPageTests {
  @Test(arguments: ["language", "hideWatched", "sync", "rows"])
  func namesEverySetting(name: String) throws {
    let line = try #require(Manual.manPage.split(separator: "\n").first { $0.contains("playlists, ") })
    #expect(line.contains(name))
  }
}
