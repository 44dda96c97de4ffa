import Catalog
import Library
import Platform

/// What the user has typed for one viewing so far.
struct LogForm {
  enum Target: Equatable {
    case new(Subject)
    /// One viewing, or a run of episodes, of which only the day can be changed.
    case existing(Item, [LoggedViewing])
  }

  enum Row { case day, rating, note, reach }

  let target: Target
  var day: TextField
  /// 0 is no rating.
  var rating: Int
  var note: NoteField
  /// Whether the episodes before the subject are marked too.
  var includesEarlier: Bool = false
  /// The change that it was handed in as.
  var submitted: Change?

  init(_ target: Target) {
    self.target = target
    let details: ViewingDetails? = target.details
    day = TextField(details.map { $0.day?.description ?? "unknown" } ?? "today")
    rating = details?.rating?.clamped(0, 10) ?? 0
    note = NoteField(details?.note ?? "")
    day.selectAll()
  }

  var rows: [Row] {
    switch target {
    case .new(let subject): [.day, .rating, .note] + (subject.withAllBefore == nil ? [] : [.reach])
    case .existing(_, let viewings): viewings.count == 1 ? [.day, .rating, .note] : [.day]
    }
  }

  /// Whether closing it would lose something that the user wrote.
  var hasNewNote: Bool { !note.text.trimmed.isEmpty && note.text != target.details?.note }

  /// A day that is left as it was is not judged again. An empty field is today.
  func chosenDay(today: Day) throws(TypedDay.Fault) -> Day? {
    if let old = target.details?.day, day.text == old.description { return old }
    return try TypedDay(day.text.trimmed.nonEmpty ?? "today", today: today).day
  }

  func change(on day: Day?) -> Change {
    let details = ViewingDetails(day: day, rating: rating == 0 ? nil : rating, note: note.text.nonEmpty)
    switch target {
    case .new(let subject):
      let chosen: Subject = includesEarlier ? subject.withAllBefore ?? subject : subject
      return .viewing(chosen, .log(details, fillsIn: true))
    case .existing(let item, let viewings):
      return .editViewings(item, viewings.map(\.key), from: target.details ?? details, to: details)
    }
  }
}

extension LogForm.Target {
  var item: Item {
    switch self {
    case .new(let subject): subject.item
    case .existing(let item, _): item
    }
  }

  /// Such as `Heat` or `Dark S2 E4`.
  var name: String {
    switch self {
    case .new(let subject): subject.description
    case .existing(let item, let viewings): item.name + (viewings.episodeRun.map { " " + $0 } ?? "")
    }
  }

  /// What is stored. Of a run, only the day.
  var details: ViewingDetails? {
    guard case .existing(_, let viewings) = self, let first = viewings.first else { return nil }
    return viewings.count == 1 ? first.details : ViewingDetails(day: first.details.day)
  }

  func isSame(as other: Self) -> Bool {
    switch (self, other) {
    case (.new(let one), .new(let two)):
      one.part == two.part && one.item.allIDs.contains(where: two.item.allIDs.contains)
    case (.existing(_, let one), .existing(_, let two)): one.map(\.key) == two.map(\.key)
    default: false
    }
  }
}
