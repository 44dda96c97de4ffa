import Catalog
import Library
import Platform
import Settings
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct FilterTests {
  private let services = #"{"services": ["ferryflix"]}"#

  private func filter(typing words: String, rows: [FilterRow] = FilterRow.downloads(Filter())) -> Filter {
    var panel = FilterPanel(Filter(), rows: rows)
    for letter in words { if letter == " " { panel.endWord() } else { panel.type(letter) } }
    return panel.filter
  }

  @Test(arguments: [
    ("thriller 100 mine", "genre:thriller minutes:<100 on:mine"), ("science fiction", "genre:science-fiction"),
    ("80s 7 jap", "year:1980s rating:>=7 language:ja"), ("tv horror comedy", "kind:tv genre:comedy"), ("thrx", ""),
    ("under 120", "minutes:<120"), ("war western", "genre:western"),
  ])
  func typingJumpsToAChoice(words: String, text: String) {
    #expect(filter(typing: words) == Filter(text: text))
  }

  @Test(arguments: 0..<20) func theTextAndThePanelAgree(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    let pieces = [
      "genre:horror", "-genre:war", "GENRE:sci-fi", "year:1980..1989", "minutes:<95", "minutes:<=99", "with:\"a b",
      "on:mine",
      "on:mubi", "mission:", "-x", "rating:7+", "is:unseen", "kind:film", "genre:zzz", "“two words”", "language:Korean",
    ]
    let start = Filter(text: pieces.shuffled(using: &random).prefix(5).joined(separator: " "))
    for rows in [FilterRow.downloads(start), FilterRow.search(.movie, hasTMDB: true)] {
      var panel = FilterPanel(start, rows: rows)
      for _ in 0..<50 {
        panel.move(by: Int.random(in: -3...3, using: &random))
        guard let row = rows[safe: panel.focus] else { continue }
        let before = panel.filter
        let steps = Int.random(in: 1...3, using: &random)
        panel.step(by: steps)
        var reread = panel.filter
        reread.terms = FilterTerms(panel.filter.terms.text)
        #expect(reread == panel.filter)
        #expect(row.chosenIndex(in: reread) == ((row.chosenIndex(in: before) ?? 0) + steps) % row.choices.count)
        let others = rows.filter { $0.label != row.label }
        #expect(others.map { $0.name(ofChoiceIn: reread) } == others.map { $0.name(ofChoiceIn: before) })
      }
      let untouched: (FilterTerm) -> Bool = { $0.field == nil || $0.isNegated || $0.field == .with }
      #expect(panel.filter.terms.all.filter(untouched) == start.terms.all.filter(untouched))
    }
  }

  @Test func aWordMayBeginWithAKeyThatMoves() async throws {
    let story = try await Story(isOffline: true, titles: ["Heat (1995)"])
    await story.press("4", "f")
    await story.type("horror jj")
    #expect(
      story.shows("Horror") && story.shows("Decade     ‹ Any ›") && story.shows("0 titles, 1 unknown"), "\(story.text)")
    await story.press(.enter)
    #expect(story.shows("1 more may fit: no genre yet"))
  }

  @Test func aFilmThatTMDBLetsThroughIsStillHeldToItsRuntime() async throws {
    let story = try await Story()
    let rows = #"{"total_pages":1,"results":[{"id":100000,"title":"Amber Harbour"},{"id":7,"title":"Brief"}]}"#
    story.services.answer("/discover", with: .text(rows))
    story.services.answer("/movie/7?", with: .text(#"{"id":7,"title":"Brief","runtime":80}"#))
    await story.press("3")
    await story.type("minutes:<100")
    await story.press(.enter)
    #expect(story.selected == "Brief")
    #expect(!story.shows("Amber Harbour"))
  }

  @Test func searchAsksTMDBForWhatItCanAndLeavesOutWhatWasSeen() async throws {
    let story = try await Story(config: services)
    await story.press("3", .down, "f")
    await story.type("thriller 120 mine")
    await story.press(.enter)
    let query = try #require(story.services.calls(to: "/discover").last?.query)
    #expect(query["with_genres"] == "53" && query["with_runtime.lte"] == "119" && query["with_watch_providers"] == "8")
    let seen = try #require(story.selected)
    await story.press("w", "f")
    await story.type("unseen")
    await story.press(.enter, "g")
    #expect(story.selected != nil && story.selected != seen)
    await story.press("R")
    #expect(story.hasOpenPage)
  }

  @Test(arguments: [
    ("minutes:<100", "Only TMDB can answer"), ("mine:>=8", "Filter Downloads"), ("genre:wra", "genre:war"),
    ("genre:music", "Only TMDB can narrow"),
  ])
  func aTermThatCannotBeAnsweredSaysSo(text: String, message: String) async throws {
    let story = try await Story(Size(120, 30), secrets: [])
    await story.press("3")
    await story.type(text)
    await story.press(.enter)
    #expect(story.shows(message) && story.selected == nil, "\(story.text)")
  }

  @Test func aFilterBecomesARowOfHome() async throws {
    let config = "// Mine\n{\"rows\": [\"up-next\", \"top-tv\"]}"
    let story = try await Story(config: config, titles: ["Heat (1995)", "Zodiac (2007)"])
    await story.press("4", "f")
    await story.type("90s keep")
    await story.press(.enter, "1")
    let row = #"{"list": "downloads", "where": "year:1990s", "title": "To Watch · 1990s"}"#
    #expect(story.folder.read("config.json") == config.replacing("\"top", with: row + ", \"top"))
    #expect(story.shows("To Watch · 1990s") && story.selected == "Heat", "\(story.text)")
    await story.press("4", "f")
    await story.type("keep")
    await story.press(.enter)
    #expect(story.shows("has that row already"))
    await story.press("1", "R")
    #expect(story.hasOpenPage && story.selected == "Heat")
  }

  @Test func aSettingLeavesSeenTitlesOutOfTheCharts() async throws {
    let first = try await Story()
    let seen = try #require(first.selected)
    await first.press("w")
    #expect(try await Story(sharing: first.folder).selected == seen)
    let hiding = try await Story(config: #"{"hideWatched": true}"#, sharing: first.folder)
    #expect(hiding.selected != nil && hiding.selected != seen)
  }

  @Test func aRowOfAllMoviesSearchesForItsBareWords() async throws {
    let story = try await Story(config: #"{"rows": [{"list": "movies", "where": "amber"}]}"#)
    #expect(story.services.calls(to: "/search/movie").last?.query["query"] == "amber")
    #expect(story.services.calls(to: "/discover").isEmpty && story.selected?.contains("Amber") == true)
  }

  @Test(arguments: [
    ("top-movies", "-list:Haloween", "no list called"), ("top-movies", "on:netflx", "Did you mean"),
    ("for-you", "-list:Haloween", "no list called"), ("calendar", "on:mine", "needs your streaming services"),
    ("movies", "-is:unwatched", "Filter Downloads"),
  ])
  func aRowSaysWhatIsWrongWithItsFilter(list: String, text: String, message: String) async throws {
    let config = #"{"rows": [{"list": "\#(list)", "where": "\#(text)"}]}"#
    let story = try await Story(Size(160, 40), config: config, titles: ["Heat (1995)"])
    #expect(story.shows(message), "\(story.text)")
  }

  @Test func aServiceIsNotTakenForASlipOfAnother() {
    #expect(StreamingService.nearMiss(for: "tubi") == nil && StreamingService.nearMiss(for: "netflx") == "Netflix")
  }

  @Test(arguments: [("genre:horror", "1 more may fit: no genre yet"), ("list:Nope", "no list called")], [2, 3])
  func theDiaryAndMyYearSayWhatTheyCannotJudge(filter: (text: String, message: String), views: Int) async throws {
    let story = try await Story(Size(120, 30), isOffline: true, titles: ["Heat (1995)"])
    await story.press("4", "w")
    await story.press("]", times: views)
    await story.press("/")
    await story.type(filter.text)
    #expect((story.state.screen as? DownloadsScreen)?.page != nil && story.shows(filter.message), "\(story.text)")
  }

  @Test func aWrongFilterIsNotKeptAsARow() async throws {
    let story = try await Story(isOffline: true, titles: ["Heat (1995)"])
    await story.press("4", "/")
    await story.type("genre:horor")
    await story.press(.enter, "f")
    await story.type("keep")
    await story.press(.enter)
    #expect(story.folder.read("config.json") == "{}" && story.state.context.notice?.isProblem == true)
  }
}
