import Catalog
import Library
import Platform
import Settings

/// Viewings, newest first: all of them as a view of Downloads, or one title's as a page.
///
/// It holds only a window around the selection, which follows its viewing through every change.
struct DiaryScreen: DownloadsPage {
  private static let mostMarks: Int = 2000

  private(set) var scope: DiaryQuery.Scope
  private(set) var window: DiaryWindow?
  private(set) var position: ListPosition = .init()
  private var live: LiveQuery<DiaryQuery> = .init()
  /// The viewing to select once the diary has been read.
  private var wanted: ViewingKey?
  /// At the top, a viewing that was logged while its tab was away takes the selection.
  private var staysAtTop: Bool = false

  init(_ scope: DiaryQuery.Scope, at viewing: ViewingKey? = nil) {
    self.scope = scope
    wanted = viewing
  }

  var count: Int { window?.count ?? 0 }
  var failure: StoreError? { live.failure }
  var place: String { Words.place(position.index, of: count) }
  var selected: DiaryLine? { line(at: position.index) }
  var pick: Pick? { selected.map(Pick.init) ?? title.map { Pick(item: $0) } }
  var markScope: MarkScope? { if count > 0 { .cards(scope) } else { .noCards } }
  var allCards: AllCards? { .diary(DiaryQuery(scope)) }

  /// Nil for the whole diary.
  var title: Item? {
    if case .title(let item) = scope { item } else { nil }
  }

  func line(at index: Int) -> DiaryLine? { window.flatMap { $0.lines[safe: index - $0.offset] } }

  static func group(of line: DiaryLine) -> String { line.day.map(Words.monthAndYear) ?? Words.unknownDay }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    live.listSubscriptions(at: \Self.live) { screen, window, read, context in
      screen.take(window, of: read, &context)
      return true
    }
  }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .refresh: return { _, context in context.reload() }
    case _ where action.isMove: return { screen, context in screen.move(action, context) }
    // With no line selected, these must not fall to the title.
    case .delete: return { screen, context in screen.delete(&context) }
    case .markAll where count > Self.mostMarks:
      return { _, context in context.say(Words.tooManyLinesToMark(over: Self.mostMarks)) }
    case .history where title != nil: return { _, _ in }
    default: break
    }
    guard let line = selected else { return nil }
    let target = LogForm.Target.existing(line.saved.item, line.viewings)
    switch action {
    case .log: return { _, context in LogOverlay.open(target, &context) }
    case .open where title != nil: return { _, context in LogOverlay.open(target, &context) }
    case .rate: return { _, context in LogOverlay.open(target, at: .rating, &context) }
    case .watched: return { _, context in context.say(Words.editOrDelete(keys: context.keys)) }
    case .history:
      return { _, context in context.pageToOpen = .viewings(of: line.saved.item, at: line.viewings.last?.key) }
    default: return nil
    }
  }

  mutating func narrow(to terms: FilterTerms) {
    guard scope != .all(terms) else { return }
    scope = .all(terms)
    position = ListPosition()
  }

  mutating func arrive(_ context: inout Context) { staysAtTop = position.index == 0 }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(_, let index) = spot else { return false }
    return position.select(index)
  }

  mutating func settle(_ context: inout Context) {
    let agenda: Agenda = agenda(context)
    let lines: Int = agenda.lines
    position = agenda.settled(position, count: count) { line(at: $0).map(Self.group) }
    let isCurrent = live.currentQuery(context)?.scope == scope
    if isCurrent { staysAtTop = false }
    if isCurrent && covers(lines) { return live.rest() }
    let query = DiaryQuery(scope, range: position.window(visible: lines), following: isCurrent ? nil : held)
    live.start(query, context, unlessReading: { $0.scope == query.scope })
  }

  private var held: ViewingKey? {
    guard live.lastQuery?.scope == scope, !staysAtTop else { return wanted }
    return selected?.viewings.first?.key
  }

  private func covers(_ visible: Int) -> Bool {
    guard let window else { return true }
    let read = window.offset..<window.offset + window.lines.count
    return position.isCovered(by: read, of: window.count, visible: visible)
  }

  private mutating func move(_ action: Action, _ context: Context) {
    staysAtTop = false
    position.move(action, count: count, columns: 1, lines: agenda(context).lines)
  }

  private func delete(_ context: inout Context) {
    guard let line = selected else { return }
    context.apply(.deleteViewings(line.saved.item, line.viewings.map(\.key)))
  }

  private mutating func take(_ fresh: DiaryWindow?, of read: LibraryRead<DiaryQuery>, _ context: inout Context) {
    let key = held
    wanted = nil
    window = fresh
    guard let fresh else { return }
    context.library.note(fresh.lines.map(\.saved), listedIn: read.revision)
    if key != nil && key == read.query.following {
      position.index = fresh.position ?? position.index
    } else if let place = fresh.lines.firstIndex(where: { $0.viewings.contains { $0.key == key } }) {
      position.index = fresh.offset + place
    }
  }
}
