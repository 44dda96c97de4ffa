import Platform
import TestSupport
import Testing

@testable import Catalog

struct TrailerTests {
  let bench = Bench()
  let film = Item(id: ItemID(.tmdb, .movie, "1"), name: "Salt & Pepper")

  private func offer(_ videos: some Sequence<String>) {
    let rows = videos.map { key in
      let facts = key.split(separator: "-")
      return
        #"{"key":"\#(key)","site":"\#(facts[0])","type":"\#(facts[1])","official":\#(facts[2]),"iso_639_1":"\#(facts[3])"}"#
    }
    bench.services.answer(
      "/movie/1?", with: .text(#"{"id":1,"title":"S","videos":{"results":[\#(rows.joined(separator: ","))]}}"#))
  }

  @Test func theBestIsAnOfficialTrailerInTheUsersLanguage() async {
    let ranked = ["Trailer-true-de", "Trailer-true-en", "Trailer-false-de", "Teaser-true-de"].map { "YouTube-" + $0 }
    for start in ranked.indices {
      offer(["Vimeo-Trailer-true-de", "YouTube-Clip-true-de"] + ranked[start...].reversed())
      let trailer = await bench.client { $0.audience.language = "de-DE" }.trailer(for: film, known: nil)
      #expect(trailer.videoKey == ranked[start])
    }
    #expect(bench.services.calls(to: "/search").isEmpty)
  }

  @Test func withNoneYouTubeIsSearchedOnDemandAndOnlyOnce() async throws {
    let folder = try ScratchFolder()
    func client() -> CatalogClient { bench.client { $0.disk = DiskCache(folder: folder.path) } }
    offer([])
    let detail = try await client().detail(of: film.id)
    #expect(bench.services.calls(to: "/search").isEmpty)
    for _ in 0..<2 {
      #expect(await client().trailer(for: film, known: detail).videoKey == "video000000")
      bench.advance(hours: 20 * 24)
    }
    #expect(bench.services.calls(to: "/search").map { $0.query["q"] } == ["Salt & Pepper trailer"])
  }

  @Test func withNeitherTheResultsPageIsOffered() async {
    let url = FakeServices.origin + "/results?search_query=Salt%20%26%20Pepper%20trailer"
    offer([])
    #expect(await bench.client(keys: [.tmdbAPIKey]).trailer(for: film, known: nil) == .results(url: url, failure: nil))
    bench.services.answer("/search", with: .status(403, #"{"error":{"errors":[{"reason":"quotaExceeded"}]}}"#))
    #expect(
      await bench.client().trailer(for: film, known: nil)
        == .results(url: url, failure: CatalogError(.quotaSpent, .youTube)))
  }
}

extension Trailer {
  fileprivate var videoKey: String? { if case .video(let video) = self { video.id.key } else { nil } }
}
