import Catalog
import Platform
import TestSupport
import Testing

struct IdentifyCommandTests {
  @Test func pathsAreReadAndMatchedInTheOrderAskedAndNothingIsSaved() async throws {
    let user = try User()
    let paths = ["Amber.Harbour.2020.1080p.mkv", "notes.txt", "Amber Street/Season 1/02 - Fog.mkv", "Nothing Such.mkv"]
    try user.home.write(paths.joined(separator: "\n"), to: "paths")
    #expect(
      try await user.lines("blossom identify - < paths | cut -f1-5") == [
        "tmdb:movie:100000\tmovie\tAmber Harbour\t2020\t", "\tnone\t\t\t",
        "tmdb:tv:100000\tepisode\tAmber Street\t\tS1 E2", "\tmovie\tNothing Such\t\t",
      ])
    #expect(try await user.savedNames().isEmpty)
  }

  @Test func offlineItKnowsTheUsersOwnTitles() async throws {
    let user = try User()
    try await user.lines("blossom add tmdb:movie:100000")
    let printed = try await user.lines("blossom identify --offline --json 'Amber Harbour (2020).mkv' Brisk.mkv")
      .joined()
    let reports = try JSON(parsing: Bytes(printed.utf8)).list
    #expect(reports.map { $0["id"].string } == ["tmdb:movie:100000", nil])
    #expect(reports.map { $0["year"].integer } == [2020, nil])
  }
}
