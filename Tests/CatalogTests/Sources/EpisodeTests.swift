import Platform
import TestSupport
import Testing

@testable import Catalog

struct EpisodeTests {
  let bench = Bench()
  let longShow = Item(id: Invented.longShow, name: "Long", year: nil)
  let show = Item(id: ItemID(.imdb, .tv, "tt2100000"), name: "Amber Street", year: nil)

  /// How many seasons each request for them asked for.
  var batches: [Int] {
    bench.services.calls.compactMap { $0.query["append_to_response"] }.filter { $0.hasPrefix("season/") }
      .map { $0.split(separator: ",").count }
  }

  func guide(of show: Item, from client: CatalogClient, numbering: ItemID.Source? = nil) async throws -> EpisodeGuide {
    try #require(try await client.episodes(of: show, numbering: numbering))
  }

  @Test func twentyFiveSeasonsAndTheSpecialsComeFromTMDBInBatchesOfTwenty() async throws {
    let guide = try await guide(of: longShow, from: bench.client())
    #expect(batches == [20, 6])
    let expected = ["S0 E1"] + (1...25).flatMap { ["S\($0) E1", "S\($0) E2"] }
    #expect(guide.episodes.map(\.reference.description) == expected)
    #expect(guide.source == .tmdb && guide.stamp != nil)
    let last = try #require(guide.episodes.last)
    #expect(last.date == Day("2015-06-02") && last.airs == nil && last.minutes == 47 && last.still != nil)
  }

  @Test(arguments: [(20, 200), (21, 400)])
  func theFakeRefusesMoreThanTwentyAppendsAsTMDBDoes(count: Int, status: Int) async throws {
    let parts = (1...count).map { "season/\($0)" }.joined(separator: ",")
    let url = "\(FakeServices.origin)/tmdb/3/tv/499999?api_key=\(FakeServices.tmdbKey)&append_to_response=\(parts)"
    #expect(try await bench.services.send(Request(url: url, sizeLimit: Limits.replyBytes)).status == status)
  }

  @Test func aBatchThatIsTooLargeIsHalved() async throws {
    bench.services.fail("season", with: .tooLarge, times: 1)
    #expect(try await guide(of: longShow, from: bench.client()).episodes.count == 51)
    #expect(batches == [20, 10, 10, 6])
  }

  @Test func aHugeSeasonIsAskedForByItselfAndCostsNoOther() async throws {
    bench.services.fail("season%2F2", with: .tooLarge)
    let whole = try await guide(of: show, from: bench.client())
    #expect(whole.episodes.count { $0.season == 2 } == 6)
    bench.services.fail("/season/2", with: .tooLarge)
    let partial = try await guide(of: show, from: bench.client())
    #expect(partial.episodes == whole.episodes.filter { $0.season != 2 })
    #expect(partial.stamp == nil)
  }

  @Test func aSeasonThatWasNotAppendedIsAskedForByItself() async throws {
    bench.services.answer("append_to_response=season", with: .text(#"{"id":100000,"season/0":{"episodes":[]}}"#))
    let whole = try await guide(of: show, from: bench.client())
    #expect(whole.episodes.count == 9 && whole.stamp != nil)
    bench.services.answer("/100000/season/2", with: .status(404))
    let partial = try await guide(of: show, from: bench.client())
    #expect(partial.episodes.count == 3 && partial.stamp == nil)
  }

  @Test func tvmazeListsItsSpecialsInASeasonWithNoNumber() async throws {
    let guide = try await guide(of: show, from: bench.client(keys: []))
    #expect(guide.source == .tvmaze && bench.services.calls(to: "/episodes").map(\.query) == [["specials": "1"]])
    #expect(guide.episodes.prefix(5).map(\.reference.description) == ["S1 E1", "S1 E2", "S1 E3", "Special", "S2 E1"])
    #expect(guide.episodes.filter(\.isSpecial).map(\.id) == ["tvmaze:episode:1"])
    #expect(guide.episodes[0].overview == "What happens in episode 1 of season 1.")
  }

  @Test func tvmazesStampIsAMomentOnlyWithAnAirtimeAndADayThatFitsIt() async throws {
    let rows = [
      ("2020-06-01", "21:00", "2020-06-02T01:00:00+00:00"), ("2020-06-01", "", "2020-06-01T12:00:00+00:00"),
      ("1963-11-23", "17:15", "1963-11-23T17:15:00+00:00"), ("2020-06-01", "21:00", "2031-01-01T00:00:00+00:00"),
      ("2020-06-01", "21:00", "2020-06-01Tsoon"), ("", "21:00", "2020-06-02T01:00:00+00:00"),
    ].enumerated().map { index, row in
      #"{"id":\#(index),"season":1,"number":\#(index),"airdate":"\#(row.0)","airtime":"\#(row.1)","airstamp":"\#(row.2)"}"#
    }
    let odd = ["null", #"{"id":8}"#, #"{"season":1}"#, #"{"id":0,"season":9,"number":9}"#]
    bench.services.answer("/episodes", with: .text("[\((rows.reversed() + odd).joined(separator: ","))]"))
    let episodes = try await guide(of: show, from: bench.client(keys: [])).episodes
    #expect(episodes.map(\.airs?.timeIntervalSince1970) == [1_591_059_600, nil, nil, nil, nil, nil])
    #expect(episodes[2].day == Day("1963-11-23"))
  }

  @Test func episodesThatAreOlderThanTheShowsDetailsGetNoStamp() async throws {
    bench.services.answer(
      "/shows/7", with: .text(#"{"id":7,"name":"Dark","updated":1700000000,"status":"Ended"}"#))
    bench.services.answer("/shows/7/episodes", with: .text("[]"))
    let dark = Item(id: ItemID(.tvmaze, .tv, "7"), name: "Dark", year: nil)
    let client = bench.client(keys: [])
    let first = try await guide(of: dark, from: client)
    #expect(first.stamp == "1700000000" && first.hasEnded)
    bench.advance(hours: 0.1)
    _ = try await client.detail(ofAny: [dark.id], freshness: .latest)
    #expect(try await guide(of: dark, from: client).stamp == nil)
  }

  @Test func thePinnedSourceIsAskedFirstIfItCanBe() async throws {
    #expect(try await guide(of: show, from: bench.client(), numbering: .tvmaze).source == .tvmaze)
    #expect(try await guide(of: show, from: bench.client(.open), numbering: .tmdb).source == .tmdb)
    #expect(try await guide(of: show, from: bench.client(keys: []), numbering: .tmdb).source == .tvmaze)
    #expect(try await bench.client(.starter).episodes(of: show, numbering: .tmdb) == nil)
  }

  @Test func anOutageIsAnErrorAndNeverAChangeOfNumbering() async throws {
    bench.services.fail("/tmdb")
    await #expect(throws: CatalogError.self) { try await bench.client().episodes(of: show, numbering: .tmdb) }
    #expect(bench.services.calls(to: "/tvmaze") == [])
  }

  @Test(
    arguments: [
      ("S2E5", "S2 E5"), ("s02 e05", "S2 E5"), ("2x05", "S2 E5"), ("S2024 E1100 · Thaw", "S2024 E1100"), ("S2", nil),
      ("S-1E2", nil), ("S1E99999999999999999999", nil), ("Special · Thaw", nil),
    ] as [(String, String?)])
  func aReferenceIsReadFromText(text: String, expected: String?) {
    #expect(EpisodeReference(text)?.description == expected)
  }
}
