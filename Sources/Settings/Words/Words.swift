import Catalog
import Library
import Platform

/// The sentences that both the screens and the commands say. The screens add their own.
package enum Words {
  package static let overSSH: String = "Over ssh, it would play on the server. Scan the code, or copy the link."
  package static let noPlayer: String = "Scan the code, or copy the link."
  package static let providerCredit: String = "by JustWatch"

  package static func scope(_ kind: Kind) -> String {
    guard kind != .tv else { return "TV" }
    guard kind != .person else { return "People" }
    return kind.rawValue.capitalisedFirst + "s"
  }

  package static func noResults(_ query: String) -> String { "No results for \"\(query)\"" }

  package static func chose(_ services: [String], in region: String) -> String {
    guard !services.isEmpty else { return "You have no services in \(region)" }
    return "Your services in \(region): " + services.joined(separator: ", ")
  }

  package static func howToGetSuggestions(awaitingDetails: Bool) -> String {
    guard awaitingDetails else { return "Nothing to suggest yet. Rate a title that you liked 7 or more." }
    return "Nothing to suggest until the details of your rated titles arrive. The app fetches them while online."
  }

  /// Nil if the filter could judge every title.
  package static func unknown(_ count: Int, to terms: FilterTerms) -> String? {
    guard count > 0 else { return nil }
    let fields: [FilterTerm.Field] = terms.all.compactMap(\.field).filter { !$0.isAboutUser && $0 != .kind }
    let lacking: [String] = fields.map(fact).uniqued(by: \.self)
    let facts = if lacking.count == 1 { lacking[0] } else { "details" }
    return "\(count) more may fit: no \(facts) yet"
  }

  private static func fact(_ field: FilterTerm.Field) -> String {
    switch field {
    case .minutes: "runtime"
    case .by: "director"
    case .with: "cast"
    case .on: "word of where to watch"
    default: field.rawValue
    }
  }

  /// For a file that is not played here. Over ssh, its place is written as `scp` takes it.
  package static func whereFileIs(_ path: String, desktop: Desktop) -> (reason: String, place: String) {
    guard desktop.isRemote else { return ("\"player\" in config.json says to play nothing. The file is:", path) }
    let place: String = if VideoPlace(ofPath: path) == .here { "\(Environment.hostName):\(path)" } else { path }
    return ("Over ssh, it would play on the server. The file is:", place)
  }

  package static let alreadyHere: String = "That is on this machine already"

  /// Such as `the copy of Heat`, or `3 copies`.
  package static func subject(of copies: [KeptCopy]) -> String {
    let names: [String] = copies.map(\.name).uniqued(by: \.self)
    return names.only.map { "the copy of \($0)" } ?? "\(names.count) copies"
  }

  package static func deleted(_ copies: [KeptCopy]) -> String {
    (copies.contains(where: \.isWhole) ? "Deleted " : "Gave up ") + subject(of: copies)
  }

  package static let playsOn: String = "The film goes on playing, and Blossom still keeps track of it."

  /// A sentence without its full stop.
  package static func whyNoCopy(of owned: OwnedTitle, _ part: Subject.Part) -> String {
    let name: String = owned.item.name.singleLine
    guard part == .whole || part == .next else { return "You have no file of \(Subject(owned.item, part))" }
    if let next = owned.nextEpisode { return "You have no file of \(name) \(next), which is next" }
    return if owned.copies.isEmpty { "No file fits an episode of \(name)" } else { "No episode of \(name) is waiting" }
  }

  package static func question(about play: Play) -> String {
    let day: String = date(play.day, withWeekday: true)
    guard play.question == .guess else { return "Did you watch \(play.name) to its end, on \(day)?" }
    let title: String = play.item?.nameAndYear ?? play.name
    return
      "You watched \(play.video.path.fileName.singleLine) on \(day). Blossom only guesses that it is \(title). Is it?"
  }

  /// Such as `S1 E6–7, S2 E1–13 and 20 more`.
  package static func episodes(_ runs: [[EpisodeReference]], naming most: Int = 4) -> String {
    let named: String = runs.prefix(most).compactMap(\.span).joined(separator: ", ")
    let rest: Int = runs.dropFirst(most).joined().count
    return if rest == 0 { named } else { "\(named) and \(rest) more" }
  }

  package static let ordersNeedTMDB: String = "Other orders come from TMDB. blossom setup gives it a key."
}
