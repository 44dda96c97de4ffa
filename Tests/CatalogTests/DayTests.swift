import Testing

@testable import Catalog

struct DayTests {
  @Test(arguments: ["", "2023-02-29", "2024-13-01", "24-01-01", "2024-01", "99999999999999999999-01-01"])
  func refusesWhatIsNoDate(text: String) { #expect(Day(text) == nil) }

  @Test func countsAcrossALeapDay() throws {
    let start = try #require(Day("2024-02-28T10:00:00.000Z"))
    #expect(start.adding(days: 2).description == "2024-03-01")
    #expect(start.days(until: start.adding(days: 400)) == 400)
    #expect(start.weekday == 3)
  }
}
