import Platform
import TestSupport
import Testing

@testable import Catalog

struct YouTubeTests {
  let bench = Bench()
  let playlist = Listing.playlist(FakeServices.playlist)

  @Test func aPlaylistPagesToItsEndWithoutPrivateEntries() async throws {
    let pager = await bench.client().fill(Pager(playlist), to: 500)
    #expect(pager.origin?.heading == "Ferry Films" && pager.items.count == 119 && pager.phase == .complete)
    let video = try #require(pager.items.first)
    #expect(video.byline == "Salt & Rope" && video.date == Day("2015-02-03"))
    #expect(video.overview == "Filmed from the deck.\nSound on.")
    #expect(video.mediaURL == FakeServices.origin + "/watch?v=video000000")
  }

  @Test func onlySearchHasItsEntitiesDecoded() async throws {
    let snippet = #""snippet":{"title":"It&#39;s &amp;lt;"}"#
    bench.services.answer(
      "/search", with: .text(#"{"items":[{"id":{"videoId":"a"},\#(snippet)},{"id":{"channelId":"b"}}]}"#))
    bench.services.answer("/videos", with: .text(#"{"items":[{"id":"a",\#(snippet)}]}"#))
    #expect(try await bench.client().names(in: .search("it", in: .video)) == ["It's &lt;"])
    #expect(try await bench.client().names(in: .videos(["a"])) == ["It&#39;s &amp;lt;"])
  }

  @Test(arguments: [
    (400, #""details":[{"reason":"API_KEY_INVALID"}]"#, CatalogError.Reason.keyRejected),
    (400, #""errors":[{"reason":"keyInvalid"}]"#, .keyRejected),
    (403, #""errors":[{"reason":"accessNotConfigured"}]"#, .keyNotAllowed),
    (403, #""errors":[{"reason":"quotaExceeded"}]"#, .quotaSpent),
    (429, #""message":"limit 'Search Queries per day'""#, .quotaSpent),
    (404, #""errors":[{"reason":"playlistNotFound"}]"#, .unknownPlaylist),
  ])
  func eachErrorHasItsOwnReasonAndNoRetry(status: Int, error: String, reason: CatalogError.Reason) async {
    bench.services.answer(with: .status(status, #"{"error":{\#(error)}}"#))
    #expect(await bench.client().refusal(of: playlist) == reason)
    #expect(bench.services.calls(to: "playlistItems").count == 1)
  }

  @Test func withNoKeyTheFeedGivesTheFirstEntries() async throws {
    let client = bench.client(keys: [])
    let page = try await client.page(of: playlist)
    #expect(page.items.map(\.name) == (0..<15).map { Invented.name("Clip", $0) } && page.next == nil)
    #expect(page.origin.heading == "Ferry Films" && page.origin.remark?.contains("first entries") == true)
    #expect(
      page.items[0].byline == "Salt & Rope" && page.items[0].picture?.template.hasSuffix("/mqdefault.jpg") == true)
    #expect(await client.refusal(of: .search("boats", in: .video)) == .keyMissing)
  }

  @Test func aFeedThatFailsOnceIsNotTakenToBeGone() async throws {
    let folder = try ScratchFolder()
    func client() -> CatalogClient { bench.client(keys: []) { $0.disk = DiskCache(folder: folder.path) } }
    let before = try await client().items(in: playlist)
    bench.services.answer(with: .status(404, "<html>Not Found</html>"))
    #expect(try await client().items(in: playlist) == before)
    #expect(await client().refusal(of: .playlist("PLother")) == .noFeed)
  }

  @Test(arguments: ["<html/>", "<feed><entry>", "", "<feed>" + String(repeating: "<a>", count: 500)])
  func whatIsNoFeedIsUnreadable(text: String) async {
    bench.services.answer(with: .text(text))
    #expect(await bench.client(keys: []).refusal(of: playlist) == .unreadable)
  }

  @Test(arguments: [([Keys.Secret.youtubeAPIKey], 119), ([], 15)])
  func anUnknownPlaylistHidesNoOther(keys: [Keys.Secret], count: Int) async throws {
    #expect(
      try await bench.client(keys: keys).items(in: .playlists(["PLgone", FakeServices.playlist]), limit: 500).count
        == count)
  }
}
