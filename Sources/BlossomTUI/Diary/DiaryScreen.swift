import Catalog
import Library
import Platform
import Settings
import Terminal

/// Viewings, newest first: all of them as a view of Downloads, or one title's as a page.
///
/// It holds only a window around the selection, which follows its viewing through every change.
struct DiaryScreen: DownloadsPage {
  private(set) var scope: DiaryQuery.Scope
  private(set) var window: DiaryWindow?
  private(set) var failure: StoreError?
  private(set) var position: ListPosition = .init()
  private var pending: LibraryRead<DiaryQuery>?
  private var answered: LibraryRead<DiaryQuery>?
  /// The viewing to select once the diary has been read.
  private var wanted: ViewingKey?
  /// At the top, a viewing that was logged while its tab was away takes the selection.
  private var staysAtTop: Bool = false

  init(_ scope: DiaryQuery.Scope, at viewing: ViewingKey? = nil) {
    self.scope = scope
    wanted = viewing
  }

  var count: Int { window?.count ?? 0 }
  var place: String { count == 0 ? "" : Words.place(position.index, of: count) }
  var selected: DiaryLine? { line(at: position.index) }
  var pick: Pick? { (selected?.saved.item ?? title).map { Pick(item: $0) } }

  /// Nil for the whole diary.
  var title: Item? {
    if case .title(let item) = scope { item } else { nil }
  }

  func line(at index: Int) -> DiaryLine? { window.flatMap { $0.lines[safe: index - $0.offset] } }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    guard let read = pending else { return [] }
    return [Subscription(read) { screen, result, context in screen.receive(result, of: read, &context) }]
  }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .refresh: return { _, context in context.reload() }
    case _ where action.isMove: return { screen, context in screen.move(action, context) }
    // With no line selected, these must not fall to the title.
    case .delete: return { screen, context in screen.delete(&context) }
    case .history where title != nil: return { _, _ in }
    default: break
    }
    guard let line = selected else { return nil }
    let target = LogForm.Target.existing(line.saved.item, line.viewings)
    switch action {
    case .log: return { _, context in context.openLog(of: target) }
    case .open where title != nil: return { _, context in context.openLog(of: target) }
    case .rate: return { _, context in context.openLog(of: target, at: .rating) }
    case .watched: return { _, context in context.say(Words.editOrDelete(keys: context.keys)) }
    case .history:
      return { _, context in context.pageToOpen = DiaryScreen(.title(line.saved.item), at: line.viewings.last?.key) }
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
    let lines: Int = agenda(context).lines
    position.settle(count: count, columns: 1, lines: lines)
    let isCurrent: Bool = answered?.revision == context.library.revision && answered?.query.scope == scope
    if isCurrent { staysAtTop = false }
    if isCurrent && covers(lines) {
      pending = nil
      return
    }
    // A read that is under way is left to finish, or a stream of changes would let none finish.
    guard pending?.query.scope != scope else { return }
    let query = DiaryQuery(scope, range: position.window(visible: lines), following: isCurrent ? nil : held)
    pending = LibraryRead(query: query, revision: context.library.revision)
  }

  private var held: ViewingKey? {
    guard answered?.query.scope == scope, !staysAtTop else { return wanted }
    return selected?.viewings.first?.key
  }

  private func covers(_ visible: Int) -> Bool {
    guard let window else { return true }
    let read: Range<Int> = window.offset..<window.offset + window.lines.count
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

  private mutating func receive(
    _ result: Result<DiaryWindow, StoreError>, of read: LibraryRead<DiaryQuery>, _ context: inout Context
  ) {
    let key: ViewingKey? = held
    pending = nil
    answered = read
    wanted = nil
    switch result {
    case .success(let fresh):
      let near: Int? = fresh.lines.firstIndex { $0.viewings.contains { $0.key == key } }.map { fresh.offset + $0 }
      let index: Int? = key != nil && key == read.query.following ? fresh.position : near
      position.index = index ?? position.index
      window = fresh
      failure = nil
      context.library.noteListRead(in: read.revision)
      for line in fresh.lines { context.library.marks[line.saved.item.id] = line.saved.marks }
    case .failure(let error):
      window = nil
      failure = error
      context.report(error)
    }
  }
}
