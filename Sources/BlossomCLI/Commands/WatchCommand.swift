import Catalog
import Library
import Platform
import Settings

extension Command {
  private static let upTo: Option = .init(name: "up-to", summary: "mark every aired episode before it too")
  private static let rating: Option = .init(
    name: "rating", value: Parameter(placeholder: "N"), summary: "your rating, from 1 to 10", isOnce: true)
  private static let note: Option = .init(
    name: "note", value: Parameter(placeholder: "TEXT"), summary: "a note on the viewing", isOnce: true)

  static let watch: Command = .init(
    name: "watch", summary: "log a viewing of a film, a show, a season or an episode (today)", argument: .id,
    secondArgument: .part("S2E4|S2E4-6|S2|next"),
    options: [upTo, .day, rating, note]
  ) { invocation in
    var part: Subject.Part = try Subject.Part(typed: invocation.secondArgument)
    if invocation.has(upTo) {
      guard let wider = part.withAllBefore else {
        throw UsageError("--up-to needs one episode or one season, such as: S2E4 --up-to")
      }
      part = wider
    }
    let day: TypedDay = try invocation.day() ?? TypedDay(Day(localAt: Date()))
    let details = ViewingDetails(
      day: day.day, rating: try invocation[rating].map(Command.rating(typed:)), note: invocation[note])
    let id: TypedID = try await NameFinder(invocation: invocation, kind: part.kind).onlyID()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let found: FoundItem = try await workspace.find(id)
    if let kept = try await workspace.library.answer(HistoryQuery(found.item)).progress, part.mayOutrun(kept) {
      await workspace.refresh(.item(found.item.id))
    }
    // With no next episode it fails, so that a loop over a show's episodes ends.
    try await workspace.make(.viewing(Subject(found.item, part), .log(details)), to: [found], mustChange: part == .next)
  }

  static let unwatch: Command = .init(
    name: "unwatch", summary: "delete the latest viewing, or those of one day", argument: .id,
    secondArgument: Parameter(placeholder: "S2E4|S2E4-6|S2", count: .any, fits: Subject.Part.isOne), options: [.day]
  ) { invocation in
    let part: Subject.Part = try Subject.Part(typed: invocation.secondArgument)
    guard part != .next else { throw UsageError("The next episode is not watched yet. Name one, such as S2E4.") }
    let day: TypedDay? = try invocation.day()
    let id: TypedID = try await NameFinder(invocation: invocation, scope: .saved, kind: part.kind).onlyID()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    for item in try await workspace.library.savedItems([id]) {
      try await workspace.make(.viewing(Subject(item, part), .unwatch(on: day)), to: [])
    }
  }
}

extension Subject.Part {
  /// Whether it may mean episodes that are newer than those kept. Otherwise, nothing need wait for a service.
  fileprivate func mayOutrun(_ kept: ShowProgress) -> Bool {
    guard kept.guide != nil else { return false }
    switch self {
    case .whole: return false
    case .next: return kept.summary.next == nil
    case .episode(let named), .upToEpisode(let named), .range(_, let named):
      return !kept.episodes.contains { $0.season == named.season && $0.number == named.number }
    case .season, .upToSeason: return true
    }
  }
}
