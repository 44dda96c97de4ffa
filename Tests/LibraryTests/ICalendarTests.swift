import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct ICalendarTests {
  let day = Day(localAt: Date(timeIntervalSince1970: 1_700_049_600))

  private func lines(_ event: Coming.Event, name: String = "Slow Ferry") -> [String] {
    let coming = Coming(item: item("tmdb:tv:1", name), day: day, event: event, id: "a-1")
    let bytes = ICalendar([coming], madeAt: Date(timeIntervalSince1970: 1_700_000_000)).bytes
    return String(decoding: bytes, as: UTF8.self).split(separator: "\r\n").map(String.init)
  }

  @Test func onlyARealMomentGetsAnHour() {
    var episode = Episode(id: "tvmaze:episode:1", season: 1, number: 1)
    episode.minutes = 45
    let times = { lines(.episode(episode)).filter { $0.hasPrefix("DTSTART") || $0.hasPrefix("DTEND") } }
    let days = [day, day.adding(days: 1)].map { $0.description.replacing("-", with: "") }
    #expect(times() == ["DTSTART;VALUE=DATE:\(days[0])", "DTEND;VALUE=DATE:\(days[1])"])
    episode.airs = Date(timeIntervalSince1970: 1_700_049_600)
    #expect(times() == ["DTSTART:20231115T120000Z", "DTEND:20231115T124500Z"])
  }

  @Test func textCannotBeginAPropertyOfItsOwn() {
    var episode = Episode(id: "tvmaze:episode:1", season: 1, number: 1)
    episode.overview = "One\r\nEND:VEVENT\u{2028}two"
    let written = lines(.episode(episode), name: "a,\u{301};b\\\nX:1")
    #expect(written.contains("SUMMARY:a\\,\u{301}\\;b\\\\ X:1 · S1 E1"))
    #expect(written.contains(#"DESCRIPTION:One\nEND:VEVENT\ntwo"#))
  }

  @Test(arguments: 0..<4) func longLinesFoldBetweenCharacters(padding: Int) {
    let name = String(repeating: "a", count: padding) + String(repeating: "千と🎬é", count: 40)
    let written = lines(.cinema, name: name)
    #expect(written.allSatisfy { $0.utf8.count <= 75 })
    #expect(written.joined(separator: "\n").replacing("\n ", with: "").contains("SUMMARY:\(name) · In cinemas\n"))
  }
}
