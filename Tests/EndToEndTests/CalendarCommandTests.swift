import Platform
import TestSupport
import Testing

struct CalendarCommandTests {
  private struct Event: Decodable {
    let uid: String
    let summary: String
    let description: String
    let start: String
  }

  /// Reads the exported calendar with Python's icalendar.
  private func events(of user: User) async throws -> [Event] {
    let script = """
      import icalendar, json, sys
      events = icalendar.Calendar.from_ical(sys.stdin.buffer.read().decode()).walk("VEVENT")
      assert not any(event.errors for event in events)
      print(json.dumps([
        {"start": event.decoded("dtstart").isoformat(), **{key: event[key] for key in ("uid", "summary", "description")}}
        for event in events]))
      """
    try user.home.write(script, to: "read.py")
    let json = try await user.lines("blossom export --format ical | /usr/bin/python3 read.py").joined()
    return try JSONDecoder().decode([Event].self, from: Data(json.utf8))
  }

  private func film(named name: String, inCinemas day: String) -> Answer {
    .text(
      """
      {"id":1,"title":"\(name)","overview":"One, two;\\nthree.","release_date":"\(day)","release_dates":{"results":[
      {"iso_3166_1":"US","release_dates":[{"type":3,"release_date":"\(day)T00:00:00.000Z"},
      {"type":4,"release_date":"2098-09-09T00:00:00.000Z"}]}]}}
      """)
  }

  @Test func releasesKeepTheirTextAndTheirIDsWhenTheyMove() async throws {
    let user = try User()
    let name = "Boats, Old; " + String(repeating: "千と千尋の神隠し🎬", count: 12)
    user.services.answer("/movie/1?", with: film(named: name, inCinemas: "2098-01-01"))
    try await user.lines("blossom add tmdb:movie:1")
    let before = try await events(of: user)
    #expect(before.map(\.summary) == ["\(name) · In cinemas", "\(name) · Digital release"])
    #expect(before.map(\.start) == ["2098-01-01", "2098-09-09"] && before.first?.description == "One, two;\nthree.")

    user.services.answer("/movie/1?", with: film(named: name, inCinemas: "2098-02-02"))
    try await user.lines(
      "rm -r cache; sqlite3 data/blossom/downloads.sqlite 'UPDATE details SET fetched = 0; UPDATE listing SET due = 0'")
    let after = try await events(of: user)
    #expect(after.first?.start == "2098-02-02" && after.map(\.uid) == before.map(\.uid))
    #expect(Set(after.map(\.uid)).count == 2)
  }

  @Test(arguments: Viewer.allCases) func followedShowsAreInTheCalendarAndInUpcoming(viewer: Viewer) async throws {
    let user = try viewer.user()
    let empty = try await user.run("blossom export --format ical")
    #expect(empty.status == 0 && empty.output.hasSuffix("END:VCALENDAR\r\n") && empty.errors.contains("empty"))
    try await user.lines("blossom add \(viewer.show(20)) && blossom set \(viewer.show(21)) dropped")
    #expect(
      try await user.lines("blossom list calendar | cut -f2,4,5") == [
        "Amber Street 2\t2099-03-04\tS2 E5 · Low Tide", "Amber Street 2\t2099-03-11\tS2 E6 · Frozen Episode",
      ])
    #expect(try await events(of: user).map(\.start) == ["2099-03-04", "2099-03-11"])
    let upcoming = try await user.lines("blossom list upcoming --limit 5000 | cut -f2,4")
    #expect(upcoming.count > 1 && upcoming.last == "Amber Street 2\t2099-03-04")
  }

  @Test func aSavedFilmIsUpcomingOnItsReleaseDay() async throws {
    let user = try User()
    let today = try await user.lines("date +%F").joined()
    user.services.answer("/movie/1?", with: film(named: "Out Now", inCinemas: today))
    try await user.lines("blossom add tmdb:movie:1")
    let first = try await user.lines("blossom list upcoming --limit 1; date +%F")
    #expect(first[0] == "tmdb:movie:1\tOut Now\t\(today.prefix(4))\t\(today)" || first[1] != today)
  }

  @Test func anEpisodeWithAnAirtimeIsAtThatMoment() async throws {
    let user = try User(keys: [])
    let episode = """
      [{"id":1,"name":"Dawn","season":1,"number":1,"airdate":"2098-01-01","airtime":"21:00",
      "airstamp":"2098-01-02T02:00:00+00:00","runtime":30}]
      """
    user.services.answer("/episodes", with: .text(episode))
    try await user.lines("blossom add tvmaze:tv:100000")
    #expect(try await events(of: user).map(\.start) == ["2098-01-02T02:00:00+00:00"])
  }
}
