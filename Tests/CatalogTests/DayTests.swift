import Testing

@testable import Catalog

struct DayTests {
  @Test(arguments: [
    "", "2023-02-29", "2024-13-01", "24-01-01", "2024-01", "99999999999999999999-01-01", "0000-01-01", "2024-01-00",
    "2024-04-31", "2024-01-011", "2024-01-01x", "2024-01-01-01",
  ])
  func refusesWhatIsNoDate(text: String) { #expect(Day(text) == nil) }

  @Test(arguments: [("0001-01-01", "0001-01-01"), ("2024-2-9 noon", "2024-02-09"), ("9999-12-31", "9999-12-31")])
  func isWrittenWithAllItsDigits(text: String, written: String) { #expect(Day(text)?.description == written) }

  @Test func countsAcrossALeapDay() throws {
    let start = try #require(Day("2024-02-28T10:00:00.000Z"))
    #expect(start.adding(days: 2).description == "2024-03-01")
    #expect(start.days(until: start.adding(days: 400)) == 400)
    #expect(start.weekday == 3)
  }
}
