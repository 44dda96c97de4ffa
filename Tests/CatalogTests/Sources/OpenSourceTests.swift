import Platform
import TestSupport
import Testing

@testable import Catalog

struct OpenSourceTests {
  let bench = Bench()

  @Test(arguments: [Genre.animation, .documentary]) func aTypeOfShowCountsAsAGenre(genre: Genre) async throws {
    let rows =
      #"[{"id":1,"name":"Drawn","type":"\#(genre.rawValue)","genres":[]},{"id":2,"name":"Acted","type":"Scripted"}]"#
    bench.services.answer("/shows?page=0", with: .text(rows))
    var selection = Selection(kind: .tv, heading: "")
    selection.genre = genre
    #expect(try await bench.client(.open).page(of: .selection(selection)).items.map(\.name) == ["Drawn"])
  }

  @Test func cinemetasEntitiesAreDecoded() async throws {
    let film = #"{"id":"tt0000007","name":"Salt &amp; Tide","description":"It&apos;s &quot;late&quot;.&#27;[2J","#
    bench.services.answer("/meta/", with: .text(#"{"meta":\#(film)"director":["Se&#225;n"],"cast":["O&#39;Dell"]}}"#))
    let detail = try await bench.client(.open).detail("imdb:movie:tt0000007")
    #expect(detail.item.name == "Salt & Tide" && detail.item.overview.hasPrefix(#"It's "late"."#))
    #expect(
      detail.makers == ["Seán"] && detail.cast.map(\.name) == ["O'Dell"] && !detail.item.overview.contains("\u{1B}"))
  }

  @Test(arguments: [
    (Listing.trendingMovies, "Cinemeta", "Amber Harbour"), (.topMovies, "Cinemeta", "Amber Summit"),
    (.trendingTV, "TVmaze", "Amber Street"), (.topTV, "TVmaze", "Amber Valley"), (.upcoming, "TVmaze", "Amber Street"),
  ])
  func withNoKeyEveryListIsLiveAndEnds(listing: Listing, service: String, first: String) async {
    let pager = await bench.client(keys: []).fill(Pager(listing), to: 1000)
    #expect(pager.origin?.service.name == service && pager.items.first?.name == first && pager.phase == .complete)
  }

  @Test func cinemetaAdvancesByWhatItGave() async throws {
    #expect(try await bench.client(.open).items(in: .trendingMovies, limit: 60).count == 60)
    #expect(
      bench.services.calls.map { $0.path.split(separator: "/").last } == ["top.json", "skip=25.json", "skip=50.json"])
  }

  @Test func aFilmIsMappedAndAnUnknownOneIsNotFound() async throws {
    let detail = try await bench.client(.open).detail("imdb:movie:tt1100000")
    #expect(detail.item.rating == 8.9 && detail.item.year == 2020 && detail.minutes == 112)
    #expect(detail.item.aliases == [ItemID(.tmdb, .movie, "100000")] && detail.makers == ["Copper Player"])
    #expect(detail.cast.map(\.name) == ["Amber Player", "Brisk Player"] && detail.trailer?.id.key == "video000000")
    await #expect(throws: CatalogError(.notFound, .cinemeta)) {
      try await bench.client(.open).detail("imdb:movie:tt9999999")
    }
  }

  @Test func aShowIsMappedWithItsSeasonsAndPeople() async throws {
    let client = bench.client(.open)
    let show = try await client.detail("imdb:tv:tt2100000")
    #expect(show.item.id.description == "tvmaze:tv:100000" && show.item.aliases == [ItemID(.imdb, .tv, "tt2100000")])
    #expect(show.item.overview == "Amber Street follows a crew & its cat." && show.makers == ["Copper Player"])
    #expect(show.nextEpisode?.number == "S2 E5" && show.parts.map(\.note) == ["8 episodes", nil])
    #expect(try await client.detail(of: show.parts[1].id).parts.count == 6)
    #expect(try await client.detail(of: show.cast[0].id).parts.count == 3)
  }

  @Test func whatAirsNextIsStillToComeAndLeavesOutTheNews() async throws {
    let shows = try await bench.client(.open).page(of: .upcoming).items
    #expect(shows.map(\.name) == (0..<8).map { Invented.name("Street", $0) })
    #expect(shows.allSatisfy { $0.date == bench.today.adding(days: 1) })
  }

  @Test func aShowSavedWithoutAKeyStillOpensWithOne() async throws {
    let show = try #require(try await bench.client(.open).items(in: .trendingTV).first)
    #expect(try await bench.client().detail(of: show).item.id.source == .tmdb)
    bench.services.answer("/find/", with: .text(#"{"movie_results":[],"tv_results":[]}"#))
    #expect(try await bench.client().detail(of: show).item.id == show.id)
  }

  @Test func theStarterCatalogueStandsInAndSaysWhy() async throws {
    bench.services.fail()
    for listing in [Listing.trendingMovies, .topTV, .upcoming, .search("alien", in: .movie)] {
      let page = try await bench.client(keys: []).page(of: listing)
      #expect(page.origin.service == .starter && page.origin.failure?.reason == .unreachable && !page.items.isEmpty)
    }
    #expect(try await bench.client(.open).page(of: .topMovies).origin.service == .starter)
    #expect(await bench.client(.open).refusal(of: .topTV) == .unreachable)
  }

  @Test func aListNeverChangesSourcePartWay() async {
    bench.services.fail("skip=25")
    let pager = await bench.client(keys: []).fill(Pager(.trendingMovies), to: 100)
    #expect(pager.items.count == 25 && pager.failure?.reason == .unreachable)
  }

  @Test func backgroundRequestsKeepToThePaceOfTheServiceInUse() {
    let spacings = Kind.saveable.map(bench.client(.open).spacing)
    #expect(spacings == [.milliseconds(600), .milliseconds(600), .seconds(1), .seconds(18), .seconds(3)])
    #expect(bench.client(.tmdb).spacing(for: .movie) == .milliseconds(30))
    #expect(bench.client(.starter).spacing(for: .movie) == .zero)
  }

  @Test func everyServiceCanBeChecked() async {
    for service in Service.all { #expect(await bench.client().check(service) == nil) }
    bench.services.fail()
    for service in Service.all where !service.isBuiltIn {
      #expect(await bench.client().check(service)?.service == service)
    }
  }
}
