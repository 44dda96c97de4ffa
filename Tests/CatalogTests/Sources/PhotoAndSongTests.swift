import Platform
import TestSupport
import Testing

@testable import Catalog

struct PhotoAndSongTests {
  let bench = Bench()

  @Test func photosComeTwentyAPageWithTheirCrops() async throws {
    let photos = try await bench.client().items(in: .photos, limit: 500)
    #expect(photos.count == 200 && bench.services.calls.count == 10)
    #expect(
      bench.services.calls.allSatisfy { $0.path == "/pexels/curated" && !$0.target.contains(FakeServices.pexelsKey) })
    #expect(photos[0].name == "Amber Lake" && photos[0].byline == "Lens Keeper" && photos[0].note == "@lenskeeper")
    #expect(photos[0].picture?.url(forWidth: 200).hasSuffix("h=157&w=300") == true)
    #expect(photos[0].largePicture?.url(forWidth: 2000).hasSuffix("h=1200&w=800") == true)
    #expect(try await bench.client().detail(of: photos[1].id).item == photos[1])
  }

  @Test func aPhotoWithoutWordsIsNamedForItsPhotographer() async throws {
    bench.services.answer(with: .text(#"{"photos":[{"id":1,"alt":"","photographer":"Lens Keeper"},{"id":2}]}"#))
    #expect(try await bench.client().names(in: .photos) == ["Photo by Lens Keeper", "Photo"])
  }

  @Test func pexelsNeedsAGoodKey() async {
    #expect(await bench.client(keys: []).refusal(of: .photos) == .keyMissing)
    #expect(await bench.client { $0.keys.secrets[.pexelsAPIKey] = "wrong" }.refusal(of: .photos) == .keyRejected)
  }

  @Test(arguments: [Listing.songs, .search("tune", in: .song)])
  func theChartAndTheSearchGiveTheSameSongs(listing: Listing) async throws {
    let page = try await bench.client(keys: []).page(of: listing)
    let song = try #require(page.items.first)
    #expect(page.items.count == 100 && page.next == nil && song.id.description == "itunes:song:700000")
    #expect(song.name == "Amber Tune" && song.byline == "The Deckhands" && song.note == "Crossings")
    #expect(song.year == 2011 && song.genres == ["Folk"] && song.url == FakeServices.origin + "/store/0")
    #expect(song.mediaURL == FakeServices.origin + "/previews/0.wav")
    #expect(song.picture?.url(forWidth: 100).hasSuffix("/0/300x300bb.jpg") == true)
  }

  @Test func aChartOfOneOrNoneIsRead() async throws {
    let entry =
      #"{"im:name":{"label":"Solo"},"id":{"attributes":{"im:id":"1"}},"link":{"attributes":{"rel":"alternate"}}}"#
    bench.services.answer(with: .text(#"{"feed":{"entry":\#(entry)}}"#))
    #expect(try await bench.client().names(in: .songs) == ["Solo"])
    bench.services.answer(with: .text(#"{"feed":{}}"#))
    #expect(try await bench.client().names(in: .songs).isEmpty)
  }

  @Test func applesRateLimitIsNeverKeptAsNothingFound() async throws {
    let client = bench.client()
    bench.services.answer(with: .status(403), times: 1)
    #expect(await client.refusal(of: .search("tune", in: .song)) == .rateLimited)
    #expect(try await client.items(in: .search("tune", in: .song)).count == 20)
  }
}
