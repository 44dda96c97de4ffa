import TestSupport
import Testing

@testable import Catalog

struct FindingTests {
  let bench = Bench()

  @Test func tmdbFindsAShowByItsTVDBID() async throws {
    let reply = #"{"movie_results":[{"id":4,"title":"A Film"}],"tv_results":[{"id":5,"name":"A Show"}]}"#
    bench.services.answer("/find/77", with: .text(reply))
    #expect(try await bench.client().shows(withTVDBID: "77")?.map(\.id.description) == ["tmdb:tv:5"])
    #expect(bench.services.calls(to: "external_source=tvdb_id").count == 1)
  }

  @Test func withNoKeyTVmazeDoes() async throws {
    let client = bench.client(keys: [])
    bench.services.answer("/lookup/shows?thetvdb=77", with: .text(#"{"id":5,"name":"A Show"}"#))
    bench.services.answer("/lookup/shows?thetvdb=78", with: .reply(Reply(404, "null")))
    #expect(try await client.shows(withTVDBID: "77")?.map(\.id.description) == ["tvmaze:tv:5"])
    #expect(try await client.shows(withTVDBID: "78") == [])
  }

  @Test func onlyTMDBKnowsAnEpisodesOwnID() async throws {
    let episode = #"{"id":9,"show_id":5,"season_number":2,"episode_number":3,"name":"Tide"}"#
    bench.services.answer(
      "/find/tt0000009", with: .text(#"{"movie_results":[],"tv_results":[],"tv_episode_results":[\#(episode)]}"#))
    let id = try #require(ForeignEpisodeID(.imdb, "tt0000009"))
    let found = try await bench.client().episodes(withID: id)
    #expect(found?.map { "\($0.show) \($0.episode)" } == ["tmdb:tv:5 S2 E3"])
    #expect(try await bench.client(keys: []).episodes(withID: id) == nil)
  }
}
