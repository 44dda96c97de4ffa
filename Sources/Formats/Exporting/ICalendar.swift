import Catalog
import Library
import Platform

/// What is coming, as an iCalendar file (RFC 5545).
struct ICalendar {
  /// In bytes, without the line's end.
  private static let lineLimit: Int = 75

  private(set) var bytes: Bytes = []
  private let made: Date

  init(_ events: [Coming], madeAt moment: Date) {
    made = moment
    add("BEGIN", "VCALENDAR")
    add("VERSION", "2.0")
    add("PRODID", "-//Blossom//Blossom \(Product.version)//EN")
    add("CALSCALE", "GREGORIAN")
    add("X-WR-CALNAME", "Blossom")
    for event in events { add(event) }
    add("END", "VCALENDAR")
  }

  /// Some calendars update an event only if its number has risen. Minutes since 1970 fit the 32 bits that it has.
  private var sequence: Int { Int((made.timeIntervalSince1970 / 60).clamped(0, Double(Int32.max))) }

  private mutating func add(_ event: Coming) {
    add("BEGIN", "VEVENT")
    add("UID", text: "\(event.id)@blossom")
    add("DTSTAMP", Self.written(made))
    add("SEQUENCE", String(sequence))
    addTimes(of: event)
    add("SUMMARY", text: [event.item.name, event.label].compactMap(\.self).joined(separator: " · ").singleLine)
    if let overview = (event.fullEpisode?.overview.nonEmpty ?? event.item.overview).nonEmpty {
      add("DESCRIPTION", text: overview)
    }
    if let address = WebAddress.checked(event.item.url) { add("URL", address.singleLine) }
    // A release does not make anyone busy.
    add("TRANSP", "TRANSPARENT")
    add("END", "VEVENT")
  }

  /// An event lasts all day unless its source knows the moment.
  private mutating func addTimes(of event: Coming) {
    if let moment = event.moment {
      add("DTSTART", Self.written(moment))
      if let minutes = event.fullEpisode?.minutes, (1...1440).contains(minutes) {
        add("DTEND", Self.written(moment + TimeInterval(minutes * 60)))
      }
      return
    }
    add("DTSTART;VALUE=DATE", Self.written(event.day))
    let end: Day = event.day.adding(days: 1)
    if end.year <= 9999 { add("DTEND;VALUE=DATE", Self.written(end)) }
  }

  private mutating func add(_ name: String, text: String) {
    var escaped = String.UnicodeScalarView()
    for scalar in text.paragraphs.unicodeScalars {
      switch scalar {
      case "\n": escaped += #"\n"#.unicodeScalars
      case "\\", ",", ";": escaped += ["\\", scalar]
      default: escaped.append(scalar)
      }
    }
    add(name, String(escaped))
  }

  /// A long line goes on after a line end and a space, and is never cut inside a character's bytes.
  private mutating func add(_ name: String, _ value: String) {
    var length = 0
    for scalar in "\(name):\(value)".unicodeScalars {
      if length + scalar.utf8.count > Self.lineLimit {
        bytes += "\r\n ".utf8
        length = 1
      }
      bytes += scalar.utf8
      length += scalar.utf8.count
    }
    bytes += "\r\n".utf8
  }

  private static func written(_ day: Day) -> String { day.description.filter(\.isNumber) }

  private static func written(_ moment: Date) -> String { moment.ISO8601Format().filter { $0 != "-" && $0 != ":" } }
}
