import Catalog
import Platform
import Terminal
import Testing

@testable import BlossomTUI
@testable import Library
@testable import Settings

@MainActor struct StatsScreenTests {
  @Test func myYearOpensOnTheLatestYearAndReachesAllTime() async throws {
    let story = try await Story()
    await story.press("d", "4")
    #expect(!story.shows("My Year"))
    await story.press("w", "[")
    #expect(story.shows("‹ 2026 ›   1 film · 0 episodes · 2 hours · on 1 day") && story.shows("By month"))
    await story.press("G")
    #expect(story.shows("Actors") && !story.shows("By month"))
    await story.press("g", .right)
    #expect(story.shows("‹ All time ›") && story.shows("By year"))
    await story.press("u")
    #expect(story.shows("Nothing was watched."))
  }

  @Test(arguments: [2024, nil] as [Int?])
  func theChartsFitEveryWidthInPlainASCII(year: Int?) throws {
    let day = try #require(Day("2024-12-31"))
    let tally = Tally(films: 12, episodes: 34_567, minutes: 900_000, untimed: 1)
    let share = Stats.Share(name: "Drama", titles: 3, tally: tally)
    var stats = Stats(year: year, total: tally, years: [2024: tally], days: [day: tally], decades: [1990: 3])
    stats.months = [2024: Array(repeating: tally, count: 12)]
    stats.ratings.mine[7] = 3
    stats.genres = [share]
    stats.titles = [share]
    for width in 26...170 {
      let sheet = StatsSheet(stats, width: width, isTall: false, today: day, isUnicode: false)
      let lines = sheet.headline(after: sheet.period) + sheet.charts
      let wrong = lines.filter { $0.width > width || !$0.text.allSatisfy(\.isASCII) }.map(\.text)
      #expect(wrong.isEmpty, "at \(width) columns")
    }
  }
}
