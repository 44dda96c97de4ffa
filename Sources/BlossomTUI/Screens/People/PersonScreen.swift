import Catalog
import Library
import Platform
import Settings
import Terminal

/// A person's whole work, as a grid or a table that a filter narrows.
struct PersonScreen: Narrowable {
  enum Focus { case person, field, grid }

  private(set) var person: Item
  private(set) var work: PagedList
  private(set) var field: TextField = .init()
  private(set) var focus: Focus = .grid
  /// How many of the titles that show have been watched. Nil until the library has said.
  private(set) var seen: Int?
  private var marks: LiveQuery<MarksQuery> = .init()
  private var hasBiography: Bool = false

  init(_ person: Item, _ context: Context) {
    self.person = person
    work = PagedList(Self.narrowing(of: person, by: "", context), context)
  }

  var pick: Pick? { focus == .person ? Pick(item: person) : work.pick }
  var isTyping: Bool { focus == .field }
  var provenance: [Provenance] { work.provenance.map { [$0] } ?? [] }
  var markScope: MarkScope? { focus == .person ? nil : .cards(work.narrowing) }
  var focusedList: (any CardList)? { work }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    var all: [Subscription<Self>] = work.subscriptions(at: \Self.work, context)
    all += marks.subscriptions(at: \Self.marks) { screen, found, context in
      screen.seen = found.values.count(where: \.isWatched)
      context.library.marks.merge(found) { _, fresh in fresh }
    }
    guard !hasBiography else { return all }
    // The list of work comes in the same answer, and says so if that fails.
    let biography = Subscription<Self>(DetailJob(item: person, freshness: .recent)) { screen, answer, _ in
      screen.hasBiography = true
      if case .success(let detail?) = answer { screen.person = detail.item }
    }
    return all + [biography]
  }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .find: return { screen, _ in screen.startTyping() }
    case .back where !field.text.isEmpty: return { screen, _ in screen.field = TextField() }
    case .narrow: return { screen, context in screen.openPanel(&context) }
    case .open where focus == .person:
      return { screen, context in context.pageToOpen = .detail(Pick(item: screen.person)) }
    case .refresh:
      return { screen, context in
        screen.work.refresh(fromStart: true)
        context.reload()
      }
    case _ where action.isMove: return { screen, context in screen.move(action, context) }
    default:
      guard let handler = PagedList.handler(for: action) else { return nil }
      return { screen, context in
        let grid = screen.grid(context)
        screen.focus = .grid
        handler(&screen.work, grid, &context)
      }
    }
  }

  mutating func type(_ input: Input, _ context: inout Context) -> Bool {
    guard isTyping else { return false }
    switch input {
    case .key(.enter), .key(.down), .key(.escape): focus = .grid
    default: return field.take(input) != .ignored
    }
    return true
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    if case .heading(let order) = spot { work.sort(by: Sorting(order, after: work.sorting), context) }
    if spot == .field { focus = .field }
    guard case .card(_, let index) = spot else { return false }
    defer { focus = .grid }
    return work.position.select(index) && focus == .grid
  }

  mutating func settle(_ context: inout Context) {
    if !isTyping { context.askForServices(ifNeededBy: context.terms(field.text)) }
    let wanted = Self.narrowing(of: person, by: field.text, context)
    if wanted != work.narrowing {
      let sorting = work.sorting
      work = PagedList(wanted, context)
      work.sort(by: sorting, context)
      seen = nil
    }
    let grid = grid(context)
    work.noteSelection(isFocused: focus == .grid, context)
    grid.settle(&work.position, count: work.count)
    work.load(near: work.count, visible: grid.columns * grid.lines, context)
    work.settle(in: grid, context)
    if work.progress == .complete { marks.ask(MarksQuery(work.items), context) }
    context.tally = work.progress == .complete ? counted(work.count, "title") : Words.loading
  }

  mutating func narrow(to filter: Filter, _ context: inout Context) { field = TextField(filter.terms.text) }

  func keepAsRow(_ context: inout Context) {
    var filter = Filter()
    let field = person.byline == "Directing" ? "by" : "with"
    filter.terms = context.terms("\(field):\"\(person.name.replacing("\"", with: ""))\" \(self.field.text)")
    context.keepAsRow(among: .movie, filter: filter)
  }

  func grid(_ context: Context) -> Grid { Grid.chosen(.movie, in: PersonLayout(context).work, context) }

  func hints(_ context: Context) -> [Hint] {
    switch focus {
    case .field: return [Hint(key: "Enter", "done"), Hint(key: "Ctrl-U", "clear"), Hint(key: "Ctrl-C", "quit")]
    case .person: return [Hint(.back), Hint(.open, "biography"), Hint(.down, "work"), Hint(.browse)]
    case .grid:
      let back = Hint(.back, field.text.isEmpty ? nil : "clear filter")
      return [back] + work.hints + [
        Hint(.narrow), context.layoutHint, Hint(.find, "filter"), Hint(.sort), Hint(.watched),
      ]
    }
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme = canvas.theme
    let layout = PersonLayout(context)
    let grid = grid(context)
    if !layout.portrait.isEmpty { canvas.artwork(of: person, in: layout.portrait) }
    let name: [Canvas.Span] = [
      (person.name, focus == .person ? theme.selected : theme.strong),
      (person.byline.map { " · " + $0 } ?? "", theme.muted),
    ]
    let tally = seen.map { "  seen \($0) of \(work.count)" } ?? ""
    canvas.line(name, endingWith: [(tally, theme.accent.adding(.bold))], in: layout.name)
    canvas.paragraph(person.overview.singleLine, in: layout.biography, theme.muted)

    if isTyping || !field.text.isEmpty {
      field.drawAfterSlash(on: &canvas, in: layout.heading, prompt: Words.filterPrompt, isFocused: isTyping)
      canvas.offer(.spot(.field), at: layout.heading)
    } else {
      work.drawHeading(
        on: &canvas, in: layout.heading, isFocused: focus == .grid && work.count > 0, cardWidth: grid.layout.width)
    }
    guard work.count > 0 else { return work.drawEmptyState(on: &canvas, in: layout.work) }
    grid.draw(work, isFocused: focus == .grid, on: &canvas)
  }

  private static func narrowing(of person: Item, by text: String, _ context: Context) -> ListNarrowing {
    var selection = Selection(kind: .movie, heading: "Work")
    selection.person = person.id
    return ListNarrowing(.selection(selection), terms: context.terms(text), hasTMDB: context.hasTMDB)
  }

  private mutating func startTyping() {
    focus = .field
    field.selectAll()
  }

  private mutating func move(_ action: Action, _ context: Context) {
    guard focus != .person else {
      if action == .down { focus = .grid }
      return
    }
    if !grid(context).move(&work.position, action, count: work.count) && action == .up { focus = .person }
  }

  private func openPanel(_ context: inout Context) {
    var filter = Filter()
    filter.terms = context.terms(field.text)
    context.overlay = FilterOverlay(title: person.name, FilterPanel(filter, rows: FilterRow.titles))
  }
}
