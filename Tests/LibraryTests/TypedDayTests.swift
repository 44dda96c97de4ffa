import Catalog
import Testing

@testable import Library

struct TypedDayTests {
  /// A Friday, the day after a leap day.
  let today = Day("2024-03-01")

  @Test(
    arguments: [
      ("today", "2024-03-01"), (" Yesterday ", "2024-02-29"), ("unknown", nil), ("thursday", "2024-02-29"),
      ("friday", "2024-02-23"), ("Sat", "2024-02-24"), ("last sunday", "2024-02-25"), ("2024-03-01", "2024-03-01"),
      ("2020/2/9", "2020-02-09"), ("1999.12.31", "1999-12-31"), ("29 Dec 2023", "2023-12-29"), ("29 Dec", "2023-12-29"),
      ("1 march", "2024-03-01"), ("Feb 29th", "2024-02-29"), ("September 3, 2001", "2001-09-03"),
      ("3 days ago", "2024-02-27"), ("a week ago", "2024-02-23"), ("last night", "2024-02-29"),
    ] as [(String, String?)])
  func readsADay(text: String, day: String?) throws {
    #expect(try TypedDay(text, today: #require(today)).day?.description == day)
  }

  @Test(arguments: [
    ("2024-03-02", "in the future"), ("2023-02-29", "no such day"), ("2023-31-01", "no such day"),
    ("0000-01-01", "no such day"), ("1023-01-01", "Check the year"), ("01-02-2023", "not a day"), ("", "not a day"),
    ("tomorrow", "not a day"), ("su", "not a day"), ("2023-01-99999999999999999999", "not a day"),
    ("2023--1-1", "not a day"), ("Dec 2023", "not a day"), ("3 Dec 23", "not a day"), ("31 Feb", "no such day"),
    ("2 Mar 2024", "in the future"), ("-1 days ago", "not a day"),
  ])
  func saysWhyOtherTextIsNoDay(text: String, reason: String) throws {
    let today = try #require(today)
    do {
      Issue.record("It was read as \(try TypedDay(text, today: today))")
    } catch {
      #expect(error.description.contains(reason))
    }
  }
}
