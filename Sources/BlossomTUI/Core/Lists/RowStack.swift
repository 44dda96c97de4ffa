import Platform
import Terminal

/// Rows of cards, one above another. Section 0 is left to its owner, for a hero, and section n is list n - 1.
struct RowStack: Subscriber {
  /// This many of the services' rows load side by side at once, and the rest when they come near.
  static let eagerRows: Int = 4

  var lists: [any CardList]
  private var stack: Stack = .init(focus: 1, pinsFirst: true)
  /// Until the user's own rows have been read or a key moves it, the focus goes to the first row that shows.
  private var isChoosingFocus: Bool = true
  /// The row and the place of a card that was picked at random, until it has been read.
  private var randomPick: (row: Int, index: Int)?

  init(_ lists: [any CardList]) { self.lists = lists }

  var isTopFocused: Bool { stack.focus == 0 }
  var focusedList: (any CardList)? { lists[safe: stack.focus - 1] }
  var isEmpty: Bool { lists.allSatisfy { $0.isHidden } }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    lists.indices.flatMap { index in
      lists[index].jobs(context).map { Subscription<Self>(forwarding: $0) { $0.lists[index].deliver($1, &$2) } }
    }
  }

  /// The user's own rows take no room until they have something in them, unless there is no other row.
  func rowHeights(_ context: Context) -> [Int] {
    var heights: [Int] = []
    // Every frame asks several times, and nearly all rows are of posters.
    let posters: Int = Row(.movie, context).height
    for list in lists {
      if list.isHidden {
        heights.append(0)
      } else {
        heights.append(list.kind.isTitle ? posters : Row(list.kind, context).height)
      }
    }
    if let first = lists.first, heights.allSatisfy({ $0 == 0 }) { heights[0] = Row(first.kind, context).height }
    return heights
  }

  mutating func arrive() {
    for index in lists.indices { lists[index].arrive() }
  }

  mutating func focusFirstRow() { isChoosingFocus = true }

  /// Otherwise a row keeps to its selected card as others arrive before that.
  mutating func selectFirstCard() {
    focusFirstRow()
    for index in lists.indices where lists[index].position.index > 0 { lists[index].position.index = 0 }
  }

  mutating func pickAtRandom(_ context: inout Context) {
    guard let list = focusedList, list.count > 0 else { return }
    let index: Int = context.randomPlace(in: list)
    isChoosingFocus = false
    lists[stack.focus - 1].position.index = index
    randomPick = (stack.focus, index)
  }

  mutating func takeRandomPick() -> Pick? {
    guard let wanted = randomPick, wanted.row == stack.focus, wanted.index == focusedList?.position.index else {
      randomPick = nil
      return nil
    }
    guard let pick = focusedList?.pick else { return nil }
    randomPick = nil
    return pick
  }

  /// True if that was selected already. In section 0 it only takes the focus.
  mutating func select(section: Int, index: Int) -> Bool {
    let wasFocused: Bool = stack.focus == section
    stack.focus = section
    isChoosingFocus = false
    guard section > 0 else { return wasFocused }
    return lists[section - 1].position.select(index) && wasFocused
  }

  /// False if the move is for the top section to make.
  @discardableResult
  mutating func move(_ action: Action, topHeight: Int, _ context: Context) -> Bool {
    isChoosingFocus = false
    if stack.move(action, heights: [topHeight] + rowHeights(context)) { return true }
    guard stack.focus > 0 else { return false }
    let index: Int = stack.focus - 1
    let count: Int = lists[index].count
    Row(lists[index].kind, context).move(&lists[index].position, action, count: count)
    return true
  }

  mutating func settle(topHeight: Int, _ context: Context) {
    // A row whose last card only lingered goes when it loses the focus, so this comes before the heights.
    noteSelection(context)
    let focus: Int = stack.focus
    if isChoosingFocus { stack.focus = 1 }
    let heights: [Int] = [topHeight] + rowHeights(context)
    stack.settle(heights: heights, in: context.body)
    if stack.focus != focus { noteSelection(context) }

    let places: [Rect] = stack.places(heights: heights, in: context.body)
    let area: Rect = stack.scrollingArea(heights: heights, in: context.body)
    var serviceRows: Int = 0
    for index in lists.indices {
      if !lists[index].isUsers { serviceRows += 1 }
      let isEager: Bool = lists[index].isUsers || serviceRows <= Self.eagerRows
      settleRow(index, loads: isEager || stack.isNear(index + 1, at: places[index + 1], in: area), context)
    }
    if isChoosingFocus { isChoosingFocus = lists.contains { $0.isUsers && !$0.jobs(context).isEmpty } }
  }

  func draw(on canvas: inout Canvas, topHeight: Int, isFocused: Bool = true, _ context: Context) {
    let heights: [Int] = [topHeight] + rowHeights(context)
    let places: [Rect] = stack.places(heights: heights, in: context.body)
    let area: Rect = stack.scrollingArea(heights: heights, in: context.body)
    canvas.clipped(to: area) { canvas in
      for (section, list) in zip(1..., lists) where stack.isNear(section, at: places[section], in: area) {
        let hasFocus: Bool = isFocused && stack.focus == section
        draw(list, section: section, isFocused: hasFocus, on: &canvas, in: places[section], context)
      }
    }
  }

  private mutating func noteSelection(_ context: Context) {
    for index in lists.indices { lists[index].noteSelection(isFocused: index == stack.focus - 1, context) }
  }

  private mutating func settleRow(_ index: Int, loads: Bool, _ context: Context) {
    let row = Row(lists[index].kind, context)
    let count: Int = lists[index].count
    row.settle(&lists[index].position, count: count)
    guard loads else { return }
    // Until the user moves along a row, a wide screen asks for no more than fills it.
    let position: ListPosition = lists[index].position
    let isUntouched: Bool = position.index == 0 && count > row.columns
    let lastShown: Int = position.first + row.columns - 1
    lists[index].load(near: isUntouched ? 0 : lastShown, visible: row.reach, context)
  }

  private func draw(
    _ list: some CardList, section: Int, isFocused: Bool, on canvas: inout Canvas, in place: Rect, _ context: Context
  ) {
    let row = Row(list.kind, context)
    let cards: Rect = place.dropping(top: 1)
    list.drawHeading(on: &canvas, in: place.line(0).inset(x: 2), isFocused: isFocused, cardWidth: row.layout.width)
    if list.count == 0 { list.drawEmptyState(on: &canvas, in: cards) }
    canvas.ticksSaved = !list.isAllSaved
    defer { canvas.ticksSaved = true }
    row.draw(count: list.count, list.position, section: section, isFocused: isFocused, on: &canvas, in: cards) {
      list.card(at: $0)
    }
  }
}
