import Catalog
import Library
import Settings
import Terminal

/// The marks of every open screen. Only those of the screen that shows are drawn and acted on.
struct Marking: Subscriber {
  /// The screen on which cards are being marked.
  struct Target {
    let place: Navigation.Place
    let scope: MarkScope
    let isUsersList: Bool
  }

  /// The read of a whole list that marking all of it waits for.
  private enum Reading {
    case saved(LibraryRead<EverythingQuery>, Target)
    case shows(LibraryRead<ShowsQuery>, Target)
    case diary(LibraryRead<DiaryQuery>, Target)
  }

  private static let mostHeldInputs: Int = 256

  private var screens: [Navigation.Place: MarkedTitles] = [:]
  private var reading: Reading?
  /// What was typed during that read. It is meant for all the titles, and not for the selected one.
  private var heldInputs: [Input] = []
  private var departures: LiveQuery<DepartedQuery> = .init()
  private var checkedPlace: Navigation.Place?

  var isReading: Bool { reading != nil }

  /// Nil if there are none.
  func titles(at place: Navigation.Place) -> MarkedTitles? {
    guard let titles = screens[place], !titles.ids.isEmpty else { return nil }
    return titles
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    var all: [Subscription<Self>] = departures.subscriptions(at: \Self.departures) { marking, departed, _ in
      guard let place = marking.checkedPlace, !departed.isEmpty else { return }
      marking.screens[place]?.remove { departed.contains($0.id) }
    }
    switch reading {
    case .saved(let read, let target):
      all.append(Subscription(read) { $0.receive($1, on: target, &$2) })
    case .shows(let read, let target):
      all.append(Subscription(read) { $0.receive(shows: $1.map(\.items), on: target, &$2) })
    case .diary(let read, let target):
      all.append(Subscription(read) { $0.receive($1.map { $0.lines.map { .card(Pick($0)) } }, on: target, &$2) })
    case nil: break
    }
    return all
  }

  mutating func toggle(_ picks: [Pick], on target: Target) {
    toggle(marks: picks.map(MarkedTitles.Mark.card), on: target)
  }

  private mutating func toggle(marks: [MarkedTitles.Mark], on target: Target) {
    var titles: MarkedTitles = screens.removeValue(forKey: target.place) ?? MarkedTitles(scope: target.scope)
    titles.toggle(marks)
    if case .cards = target.scope, target.isUsersList { titles.mayGoStale = true }
    if !titles.ids.isEmpty { screens[target.place] = titles }
  }

  mutating func toggleAll(_ cards: AllCards, on target: Target, _ context: inout Context) {
    let revision: Int = context.library.revision
    switch cards {
    case .saved(let filter): reading = .saved(LibraryRead(query: EverythingQuery(filter), revision: revision), target)
    case .shows(let query): reading = .shows(LibraryRead(query: query, revision: revision), target)
    case .diary(let query): reading = .diary(LibraryRead(query: query, revision: revision), target)
    case .loaded(let cards, let isWhole):
      let picks: [Pick] = cards.map(\.pick).filter(\.item.isSaveable)
      toggle(picks, on: target)
      if !isWhole, let first = picks.first, screens[target.place]?.contains(first) == true {
        context.say(Words.markedSoFar(picks.count))
      }
    }
  }

  mutating func clear(at place: Navigation.Place) { screens[place] = nil }

  /// Call when the user has made a change, which may take cards off screens that do not show.
  mutating func clearWhatMayGoStale() { screens = screens.filter { !$0.value.mayGoStale } }

  /// Keeps an input until the read has finished. Esc gives the read up instead.
  mutating func hold(_ input: Input) {
    if input == .key(.escape) && heldInputs.isEmpty {
      reading = nil
    } else if heldInputs.count < Self.mostHeldInputs {
      heldInputs.append(input)
    }
  }

  /// The next input whose turn has come.
  mutating func takeHeldInput() -> Input? {
    guard !isReading, !heldInputs.isEmpty else { return nil }
    return heldInputs.removeFirst()
  }

  /// Call after every event. It lets go of each mark whose card can no longer be reached.
  mutating func settle(at place: Navigation.Place, scope: MarkScope?, _ context: inout Context) {
    for other in screens.keys where other.stack == place.stack && other.depth > place.depth { screens[other] = nil }
    if let scope, let titles = screens[place], titles.scope != scope {
      screens[place] = nil
      if !titles.ids.isEmpty { context.say(Words.marksCleared(titles.ids.count)) }
    }
    guard case .saved(let filter) = scope, let titles = titles(at: place) else {
      departures = LiveQuery()
      return
    }
    checkedPlace = place
    departures.ask(DepartedQuery(titles.ids, from: filter), context)
  }

  private mutating func receive(
    _ result: Result<EverythingQuery.Answer, StoreError>, on target: Target, _ context: inout Context
  ) {
    if case .success(let found) = result { context.library.note(found.first) }
    let marks: Result<[MarkedTitles.Mark], StoreError> = result.map { found in
      found.first.map { .card(Pick(item: $0.item)) } + found.rest.map(MarkedTitles.Mark.title)
    }
    receive(marks, on: target, &context)
  }

  private mutating func receive(shows: Result<[SavedItem], StoreError>, on target: Target, _ context: inout Context) {
    if case .success(let found) = shows { context.library.note(found) }
    receive(shows.map { $0.map { .card(Pick(item: $0.item, part: $0.item.nextPart)) } }, on: target, &context)
  }

  private mutating func receive(
    _ result: Result<[MarkedTitles.Mark], StoreError>, on target: Target, _ context: inout Context
  ) {
    reading = nil
    switch result {
    case .success(let marks): toggle(marks: marks, on: target)
    case .failure(let error):
      heldInputs = []
      context.warn(error.description)
    }
  }
}

extension LibraryState {
  fileprivate mutating func note(_ found: [SavedItem]) {
    for saved in found where saved.isSaved { marks[saved.item.id] = saved.marks }
  }
}
