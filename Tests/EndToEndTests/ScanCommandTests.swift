import Platform
import TestSupport
import Testing

struct ScanCommandTests {
  private func user() throws -> User {
    let user = try User()
    let videos = ["Amber Harbour (2020).mkv", "Picnic.mkv", "Lane/Lane S01E01.mkv", "Lane/Lane S01E02.mkv"]
    for video in videos { try user.home.write(video, to: "Videos/" + video) }
    return user
  }

  @Test func aDryRunChangesNothingAndAScanAddsTheFolder() async throws {
    let user = try user()
    let counts = "jq -c '[.videos, .films, .shows, .unmatched, .added]'"
    #expect(try await user.lines("blossom scan Videos --dry-run --json | \(counts)") == ["[4,1,0,3,4]"])
    #expect(user.home.read("config/blossom/config.json") == "{}")
    #expect(!Files.exists(user.home["data/blossom"]))
    #expect(try await user.lines("blossom scan Videos --json | \(counts)") == ["[4,1,0,3,4]"])
    #expect(try await user.lines("jq -c .folders config/blossom/config.json") == [#"["~/Videos"]"#])
    #expect(
      try await user.lines("blossom list owned --json | jq -c '.[] | [.name, .owned]'") == [#"["Amber Harbour",true]"#])
    #expect(try await user.savedNames().isEmpty)
  }

  @Test func whatIsNoFolderIsRefused() async throws {
    let user = try user()
    #expect(try await user.run("blossom scan Nowhere").errors.contains("There is no folder"))
    #expect(try await user.run("blossom scan Videos/Picnic.mkv").errors.contains("is a file"))
    #expect(try await user.run("blossom scan").status == 64)
    #expect(user.home.read("config/blossom/config.json") == "{}")
  }

  @Test func filesAreCorrectedAndDismissed() async throws {
    let user = try user()
    try await user.lines("blossom scan Videos")
    #expect(try await user.run("blossom match Videos tmdb:tv:100001").errors.contains("holds several titles"))
    #expect(try await user.run("blossom match Videos/Lane tmdb:movie:100001").errors.contains("are several episodes"))
    #expect(
      try await user.lines("blossom match Videos/Lane tmdb:tv:100001") == [
        "Matched 2 files in Lane to Brisk Street (2019)"
      ])
    try await user.lines("blossom match 'Videos/Lane/Lane S01E02.mkv' tmdb:tv:100001 --episode S2E1")
    #expect(try await user.lines("blossom show tmdb:tv:100001 --offline").contains("You have    S1 E1, S2 E1"))
    #expect(try await user.lines("blossom identify Videos/Lane/*1.mkv | cut -f1") == ["tmdb:tv:100001"])
    #expect(try await user.lines("blossom list unmatched | blossom keep -") == ["Took Picnic off Unmatched"])
    #expect(try await user.lines("blossom list unmatched").isEmpty)
  }
}
