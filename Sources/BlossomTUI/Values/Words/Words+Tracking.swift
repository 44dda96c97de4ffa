import Catalog
import Library
import Platform
import Settings

/// The sentences about shows, the diary and lists.
extension Words {
  static let collectionIsSaved: String = "All of this collection is saved"
  static let onlyInACollection: String = "That works on the page of a film that has sequels, with a TMDB key"
  static let comingForMe: String = "Coming for You"
  static let nothingComing: String = "No saved title has a release or an episode coming."
  static let noEpisodeWaiting: String = "No episode is waiting."
  static let noShows: String = "No shows"
  static let noViewings: String = "No viewings"
  static let unknownDay: String = "No date"
  static let rewatch: String = "↻ Rewatch"
  static let estimatedDay: String = "~ Estimated day"
  static let loadingEpisodes: String = "Loading episodes…"
  static let onlyForShows: String = "That works on a show"
  static let selectAnEpisode: String = "Open a show, and select an episode or a season first"
  static let unnumberedEpisode: String = "This episode has no number. Open the show to mark it"
  static let onlyInUnmatched: String = "That works on a title in Downloads' Unmatched view"
  static let onlyInAList: String = "That works on one of your lists, in Downloads"
  static let reorderNeedsWholeList: String = "To move titles, show the whole list in your order"
  static let listNameTooLong: String = "A list's name holds at most \(ListName.limit) characters"
  static let editKept: String = "Not saved. Edit it again to bring your note back, until you quit"
  static let noteTooLong: String = Refusal.noteTooLong.description
  static let notForMarkedLines: String = "Marked lines can be deleted, or their titles put on a list"
  static func tooManyLinesToMark(over most: Int) -> String {
    "That is over \(counted(most, "line")). Filter the diary first"
  }
  static let noSpoilerHere: String = "That works on an unseen episode, on its show's page or in Upcoming"

  static func concealed(keys: Bindings) -> String {
    guard let key = keys[.reveal].nonEmpty else { return "Hidden until you have seen it." }
    return "Hidden until you have seen it. \(key) shows it."
  }

  static func noList(_ name: String) -> String { "There is no list called \(name.quoted)." }
  static func howToLog(key: String) -> String { "Press \(key) on a title to log one." }
  static func howToFollow(key: String) -> String { "Press \(key) on a film or a show to follow it." }
  static func draftKept(key: String) -> String { "Not logged. \(key) brings your note back, until you quit" }
  static func unsavedNote(about subject: String, _ note: String) -> String {
    "Your note on \(subject) was not saved:\n\(note.paragraphs)"
  }

  static func editOrDelete(keys: Bindings) -> String {
    "Press \(keys[.log]) to edit this viewing, or \(keys[.delete]) to delete it"
  }

  static func misfits(_ count: Int, source: String) -> String {
    "\(counted(count, "viewing")) \(count == 1 ? "fits" : "fit") no episode that \(source) lists."
  }

  static func state(_ show: ShowSummary) -> String {
    show.isRewatching && show.state == .watching ? "rewatching" : show.state.rawValue
  }

  /// For a show with no episode to name.
  static func standing(_ show: ShowSummary) -> String {
    guard show.hasEpisodes, show.left > 0 || show.state == .paused || show.state == .dropped else { return state(show) }
    return "\(show.watched) of \(show.total)"
  }

  static func heading(for state: ShowState) -> String {
    switch state {
    case .watching: "Watching"
    case .caughtUp: "Caught Up"
    case .notStarted: "Not Started"
    case .paused: "Paused"
    case .finished: "Finished"
    case .dropped: "Dropped"
    }
  }

  /// Weeks start on Monday. Past two months, the month is easier to place.
  static func week(of day: Day, today: Day) -> String {
    let monday = today.adding(days: -((today.weekday + 6) % 7))
    return switch monday.days(until: day) / 7 {
    case ...0: "This week"
    case 1: "Next week"
    case let weeks where weeks <= 8: "In \(weeks) weeks"
    default: monthAndYear(day)
    }
  }

  static func monthAndYear(_ day: Day) -> String { "\(month(day)) \(day.year)" }

  static func heading(for basis: Suggestions.Basis) -> String {
    switch basis {
    case .recommendations: "For You"
    case .genres: "In Genres You Like"
    }
  }
}

extension ViewingDetails {
  /// The start of its note, since wrapping all of a long one for each frame would be slow.
  func excerpt(characters: Int) -> String? { note.map { String($0.prefix(characters)).paragraphs } }
}

extension String {
  /// The start of a note, on one line. The quotes tell the user's words from a service's, without colour too.
  var asQuotedNote: String { "“\(String(prefix(200)).singleLine)”" }
}

extension LoggedViewing {
  /// What follows `Watched`.
  var dayInWords: String {
    guard let day = details.day else { return "on an unknown day" }
    return (isDayEstimated ? "about " : "") + Words.date(day)
  }
}
