import Platform
import TestSupport
import Testing

@testable import Catalog

struct TMDBTests {
  let bench = Bench()

  @Test(arguments: [
    (Listing.trendingMovies, "Harbour"), (.trendingTV, "Street"), (.topMovies, "Summit"), (.topTV, "Valley"),
  ])
  func listsPageWithoutRepeats(listing: Listing, noun: String) async throws {
    #expect(try await bench.client().names(in: listing, limit: 50) == (0..<50).map { Invented.name(noun, $0) })
    #expect(bench.services.calls.map { $0.query["page"] } == ["1", "2", "3"])
  }

  @Test func chartsAreAskedForWithoutARegion() async throws {
    for listing in [Listing.trendingMovies, .topMovies] { _ = try await bench.client().page(of: listing) }
    #expect(bench.services.calls.map { $0.query["region"] } == [nil, nil])
  }

  @Test(arguments: [#""episode_type":"finale"}"#, #""id":1},"status":"Ended""#])
  func aSeriesIsAsLongAsItsUsualEpisodeAndNotItsFinale(ending: String) async throws {
    let show = #"{"id":5,"name":"Sofa","seasons":[{"season_number":0},{"season_number":1}],"episode_run_time":[],"#
    bench.services.answer("/tv/5?", with: .text(show + #""last_episode_to_air":{"runtime":48,\#(ending)}"#))
    let episodes = #"{"episodes":[{"runtime":44},{"runtime":23},{"runtime":null},{"runtime":22}]}"#
    bench.services.answer("/tv/5/season/1?", with: .text(episodes))
    #expect(try await bench.client().detail("tmdb:tv:5").minutes == 23)
    bench.services.fail("/season/")
    #expect(try await bench.client().detail("tmdb:tv:5").minutes == nil)
  }

  @Test func anUntranslatedOverviewIsGivenInEnglish() async throws {
    bench.services.override { call in
      guard call.query["language"] == "tl-PH" else { return nil }
      let rows = #"[{"id":100001,"title":"Isa","overview":"Kuwento."},{"id":100000,"title":"Dalawa","overview":""}]"#
      return .text(#"{"id":100000,"title":"Dalawa","overview":"","results":\#(rows)}"#)
    }
    let client = bench.client { $0.audience = Audience(environment: ["LANG": "fil_PH.UTF-8"]) }
    let films = try await client.page(of: .trendingMovies).items
    let detail = try await client.detail("tmdb:movie:100000")
    #expect(films.map(\.name) == ["Isa", "Dalawa"] && detail.item.name == "Dalawa" && films[0].overview == "Kuwento.")
    #expect(films[1].overview.hasPrefix("The story of Amber Harbour") && detail.item.overview == films[1].overview)
  }

  @Test func page500IsTheLast() async throws {
    #expect(try await bench.client().page(of: .topTV, at: Page.Cursor(source: "TMDB", token: "500")).next == nil)
  }

  @Test func aRowIsMapped() async throws {
    let film = try #require(try await bench.client().items(in: .trendingMovies).first)
    #expect(film.id.description == "tmdb:movie:100000" && film.date == Day("2020-05-17") && film.year == 2020)
    #expect(film.rating == 8.9 && film.genres == ["Drama", "Mystery"] && film.originalName == nil)
    #expect(film.url == "https://www.themoviedb.org/movie/100000")
    #expect(film.picture?.url(forWidth: 160) == FakeServices.origin + "/pictures/w185/poster-movie-100000.png")
  }

  @Test func anOddFieldCostsThatFieldAndAnOddRowThatRow() async throws {
    bench.services.answer(
      with: .text(
        """
        {"total_pages":1,"results":[null,7,{"id":1},{"title":"No id"},{"id":"../2","title":"Bad id"},
        {"id":3,"title":"Odd","release_date":"2023-02-30","vote_average":"high","genre_ids":{"a":1},"poster_path":5},
        {"id":4,"title":null,"original_title":"Original","release_date":"","vote_average":9,"vote_count":0}]}
        """))
    let films = try await bench.client().items(in: .topMovies)
    #expect(films.map(\.name) == ["Odd", "Original"])
    #expect(films.allSatisfy { $0.year == nil && $0.rating == nil && $0.picture == nil && $0.genres.isEmpty })
  }

  @Test func aKeyGoesInTheQueryAndATokenInTheHeader() async throws {
    _ = try await bench.client().page(of: .topTV)
    _ = try await bench.client { $0.keys.secrets[.tmdbAPIKey] = FakeServices.tmdbToken }.page(of: .topTV)
    #expect(bench.services.calls.map { $0.query["api_key"] } == [FakeServices.tmdbKey, nil])
    #expect(bench.services.calls.map { $0.headers["authorization"] } == [nil, "Bearer " + FakeServices.tmdbToken])
  }

  @Test func aWrongOrMissingKeyIsAnErrorAndNeverASwitch() async {
    #expect(await bench.client { $0.keys.secrets[.tmdbAPIKey] = "wrong" }.refusal() == .keyRejected)
    #expect(await bench.client(.tmdb, keys: []).refusal() == .keyMissing)
    #expect(bench.services.calls.count == 1)
  }

  @Test func upcomingHoldsOnlyDaysToComeInOrder() async throws {
    let days = try await bench.client().items(in: .upcoming, limit: 1000).compactMap(\.date)
    #expect(days.count > 100 && days == days.sorted() && days.first == bench.today.adding(days: 1))
    #expect(bench.services.calls.allSatisfy { $0.query["region"] == "US" && $0.query["with_release_type"] == "3|2" })

    let rows = ["2001-01-01", "\(bench.today)", "", "\(bench.today.adding(days: 1))"].enumerated().map {
      #"{"id":\#($0),"title":"Film \#($0)","release_date":"\#($1)"}"#
    }
    bench.services.answer(with: .text(#"{"results":[\#(rows.joined(separator: ","))]}"#))
    #expect(try await bench.client().names(in: .upcoming) == ["Film 3"])
  }

  @Test func aMoviesDetailsComeFromOneRequest() async throws {
    let detail = try await bench.client(keys: [.tmdbAPIKey]).detail("tmdb:movie:100000")
    #expect(bench.services.calls.count == 1)
    #expect(detail.tagline == "Mind the gap." && detail.minutes == 112 && detail.ageRating == "PG-13")
    #expect(detail.cinemaDate == Day("2020-05-17") && detail.digitalDate == Day("2020-08-15"))
    #expect(detail.makers == ["Copper Player"] && detail.cast.map(\.byline) == ["The Pilot", "The Cook", "Director"])
    #expect(detail.availability?.stream == ["Ferryflix"] && detail.availability?.rent == ["Corner Shop"])
    #expect(detail.item.aliases == [ItemID(.imdb, .movie, "tt1100000")] && detail.similar.count == 6)
  }

  @Test func anotherRegionGetsItsOwnFactsAndLanguage() async throws {
    let client = bench.client { $0.audience = Audience(environment: ["LANG": "de_AT.UTF-8"]) }
    let detail = try await client.detail("tmdb:movie:100000")
    #expect(detail.availability == Availability(region: "AT") && detail.ageRating == nil && detail.cinemaDate == nil)
    let query = bench.services.calls[0].query
    #expect(query["language"] == "de-AT" && query["include_video_language"] == "de,en,null")
  }

  @Test func aShowLeadsToItsSeasonsEpisodesAndPeople() async throws {
    let client = bench.client()
    let show = try await client.detail("imdb:tv:tt2100000")
    #expect(show.item.id.description == "tmdb:tv:100000" && show.minutes == 47 && show.ageRating == "TV-14")
    #expect(show.nextEpisode?.label == "S2 E5 · Low Tide")
    #expect(show.parts.map(\.name) == ["Season 1", "Season 2", "Specials"])
    #expect(try await client.detail(of: show.parts[1].id).parts.map(\.note) == (1...6).map { "S2 E\($0)" })
    let work = try await client.detail(of: show.cast[0].id).parts
    #expect(work.map(\.kind) == [.movie, .movie, .movie, .movie, .tv, .tv])
  }

  @Test func aSelectionBecomesADiscoverQuery() async throws {
    var selection = Selection(kind: .tv, heading: "Old fantasy")
    selection.genre = .fantasy
    selection.years = 1980...1989
    selection.ratings = 7050 ... .max
    selection.minutes = .min...99
    selection.services = ["ferry flix"]
    let page = try await bench.client().page(of: .selection(selection))
    #expect(page.origin.heading == "Old fantasy" && page.items.count == 20)
    let query = try #require(bench.services.calls(to: "/discover/tv").first).query
    #expect(query["with_genres"] == "10765" && query["first_air_date.lte"] == "1989-12-31")
    #expect(query["with_watch_providers"] == "8" && query["watch_region"] == "US")
    #expect(query["vote_average.gte"] == "7.05" && query["vote_average.lte"] == nil)
    #expect(query["with_runtime.gte"] == "1" && query["with_runtime.lte"] == "99")
    selection.services = ["Feryflix"]
    let none = try await bench.client().page(of: .selection(selection))
    #expect(none.items.isEmpty && none.origin.remark?.contains("Did you mean Ferryflix") == true)
  }

  @Test(arguments: [
    ("Peacock", "Peacock Premium Plus"), ("Paramount+", "Paramount Plus Essential"), ("Tubi", "Tubi TV"),
    ("Paramount+", "Paramount+ with Showtime"), ("netflix", "Netflix Standard with Ads"),
    ("Prime", "Amazon Prime Video with Ads"), ("Fubo", "fuboTV"),
  ])
  func aServiceIsTheSameInEveryTier(typed: String, tier: String) {
    #expect(StreamingService.key(typed) == StreamingService.key(tier))
    #expect(StreamingService.key(typed) != StreamingService.key(typed + " Amazon Channel"))
  }

  @Test(arguments: [
    ("ITVX Premium", "ITVX"), ("YouTube Premium", "YouTube Free"), ("Prime", "Amazon Prime Video Free with Ads"),
  ])
  func aPaidTierHasTheFreeOneAndNotTheOtherWayRound(paid: String, free: String) {
    #expect(StreamingService.keys(within: [paid]).contains(StreamingService.key(free)))
    #expect(!StreamingService.keys(within: [free]).contains(StreamingService.key(paid)))
    for name in [paid, free].map(StreamingService.key) { #expect(StreamingService.key(name) == name) }
  }

  @Test func aShowsCastIsThatOfAllItsSeasonsUnlessThatIsTooLarge() async throws {
    let show = """
      {"id":5,"name":"Sofa","aggregate_credits":{"cast":[{"id":9,"name":"Early Player","roles":[{"character":"Aunt"}]}]}}
      """
    bench.services.answer("/tv/5?append_to_response=videos%2Caggregate_credits", with: .text(show))
    #expect(try await bench.client().detail("tmdb:tv:5").cast.map(\.byline) == ["Aunt"])
    bench.services.fail("aggregate_credits", with: .tooLarge)
    #expect(try await bench.client().detail("tmdb:tv:100000").cast.first?.name == "Amber Player")
  }

  @Test(arguments: [("de_DE", "Moth", "Été"), ("ru_RU", "Моль", "Été"), ("ko_KR", "Moth", "Été")])
  func aNameThatIsLeftInAnotherScriptIsShownInEnglish(locale: String, moth: String, summer: String) async throws {
    @Sendable func row(_ id: Int, _ name: String, _ original: String, _ language: String) -> String {
      #""id":\#(id),"title":"\#(name)","original_title":"\#(original)","original_language":"\#(language)","overview":"x""#
    }
    bench.services.override { call in
      let isEnglish = call.query["language"] == "en-US"
      let first = row(1, isEnglish ? "Moth" : "Моль", "Моль", "ru")
      let list = #"{"results":[{\#(first)},{\#(row(2, isEnglish ? "Summer" : "Été", "Été", "fr"))}]}"#
      return .text(call.path.hasSuffix("/movie/1") ? #"{\#(first),"recommendations":\#(list)}"# : list)
    }
    let client = bench.client { $0.audience = Audience(environment: ["LANG": locale]) }
    #expect(try await client.names(in: .trendingMovies, limit: 2) == [moth, summer])
    let detail = try await client.detail("tmdb:movie:1")
    #expect(detail.item.name == moth)
    #expect(detail.item.originalName == (moth == "Moth" ? "Моль" : nil))
    #expect(detail.similar.map(\.name) == [moth, summer])
  }
}
