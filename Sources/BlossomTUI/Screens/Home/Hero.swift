import Catalog
import Library
import Platform
import Settings
import Terminal

/// The top of Home. It shows the title that the keys act on: the selected card or, with the focus, a featured title and
/// its buttons.
struct Hero {
  private(set) var item: Item?
  /// Which of its buttons is chosen.
  var button: ListPosition = .init()
  private var service: Service?
  private var isChecked: Bool = false
  private var seen: Set<ItemID> = []

  private static let details: Button = .init(label: "Details", action: .open)

  /// What is left above the tallest row, or nothing where that is too little.
  static func height(above row: Int, _ context: Context) -> Int {
    let room: Int = min(context.body.height - row - 1, max(7, context.size.height / 4), 22)
    return room >= 4 && context.size.width >= 40 ? room : 0
  }

  var action: Action { buttons(isSaved: false)[safe: button.index]?.action ?? .open }

  /// Picks once, and again only when the titles come from somewhere else or it turns out to have been seen.
  mutating func choose(from list: some CardList, _ context: inout Context) {
    guard list.count > 0 else { return }
    let source: Service? = list.provenance?.service
    if source != service { seen = [] }
    guard item == nil || source != service || provesSeen(context.library) else { return }
    // A chart has its best titles first. What is built in has no such order.
    let reach: Int = source?.isBuiltIn == true ? list.count : min(list.count, 20)
    let candidates: [Item] = (0..<reach).compactMap { list.card(at: $0)?.item }.filter { !seen.contains($0.id) }
    let handsome: [Item] = candidates.filter { $0.largePicture != nil && !$0.overview.isEmpty }
    service = source
    guard
      let choice = handsome.randomElement(using: &context.random) ?? candidates.randomElement(using: &context.random)
    else { return }
    item = choice
    isChecked = false
  }

  mutating func move(_ action: Action) {
    button.move(action, count: buttons(isSaved: false).count, columns: 3, lines: 1)
  }

  /// `selected` takes the featured title's place.
  func draw(
    on canvas: inout Canvas, in area: Rect, selected: Card?, isFocused: Bool, isWaiting: Bool
  ) {
    let theme: Theme = canvas.theme
    guard let item = selected?.item ?? item else {
      if isWaiting { canvas.text(Words.loading, in: area.inset(x: 2).line(0), theme.muted) }
      return
    }
    let backdropWidth: Int = drawBackdrop(of: item, on: &canvas, in: area)
    var column: Rect = area.dropping(left: 2, right: backdropWidth + 2)
    column.width = min(column.width, 84)
    let marks: Marks? = canvas.marks(of: item)
    let card: Card = selected ?? Card(item: item)
    let copy: OwnedCopy? = canvas.copy(for: card)
    let sign: [Canvas.Span] = canvas.playSign(of: card).map { [(" " + $0.text, $0.style)] } ?? []
    var name: [Canvas.Span] = [(item.name, theme.strong)] + sign + canvas.badges(marks)
    var lines: [[Canvas.Span]] = []
    let isRoomy: Bool = area.height >= 10
    if selected == nil && isRoomy { lines.append([(Words.featured, theme.accent)]) }
    if selected == nil && !isRoomy { name.insert((Words.featured + " · ", theme.accent), at: 0) }
    let extra: String? = if item.kind.isTitle { copy?.place.name.map { "on " + $0 } } else { item.byline }
    lines += [name, canvas.summary(of: item, between: [extra ?? ""])]
    if let label = selected?.label ?? (copy?.resume == nil ? nil : copy?.label) {
      lines.append([(label, theme.accent)])
    }
    if let note = selected?.quotedNote { lines.append([(note, theme.note)]) }
    if isRoomy { lines.append([]) }

    let hasLastLine: Bool = isFocused || selected?.progress != nil || copy?.resume != nil
    var foot: Int = hasLastLine ? 1 : 0
    if hasLastLine && area.height >= 7 { foot += 1 }
    lines += item.overview.wrapped(to: column.width, maxLines: min(5, area.height - lines.count - foot)).map {
      [($0, .plain)]
    }
    // The name keeps its line from one title to the next.
    column = column.dropping(top: max(0, (area.height - 9) / 2))
    for (offset, line) in lines.enumerated() { canvas.spans(line, in: column.line(offset)) }
    let last: Rect = column.line(min(lines.count + foot, column.height) - 1)
    if selected != nil, let point = copy?.resume {
      canvas.spans(theme.progress(point, barWidth: (last.width - 24).clamped(0, 30)), in: last)
    } else if let progress = selected?.progress {
      canvas.spans(theme.progress(progress, barWidth: (last.width - 24).clamped(0, 30)), in: last)
    } else if isFocused {
      let buttons: [Button] = buttons(isSaved: marks != nil, copy: copy)
      canvas.buttons(buttons, focus: button.index, section: 0, in: last)
    }
  }

  /// True once, if the first look in the library finds the featured title watched. Watching it later changes nothing.
  private mutating func provesSeen(_ library: LibraryState) -> Bool {
    guard !isChecked, let id = item?.id, library.checked.contains(id) else { return false }
    isChecked = true
    return library.marks[id]?.isWatched == true && seen.insert(id).inserted
  }

  /// Returns the columns that it takes.
  private func drawBackdrop(of item: Item, on canvas: inout Canvas, in area: Rect) -> Int {
    guard area.width >= 76 else { return 0 }
    let theme: Theme = canvas.theme
    // It is cropped to a banner, but no flatter than keeps its subject.
    let width: Int = min(area.width - 52, theme.columns(forRows: area.height, aspect: 2.4))
    var place: Rect = area.dropping(left: area.width - width)
    // A backdrop that can fade into the page runs to the edge. One that cannot keeps the margin.
    if theme.background == nil { place = place.dropping(right: 2) }
    let border: PictureKey.Border = theme.background.map { .fade($0) } ?? .plain
    if let picture = item.largePicture {
      _ = canvas.picture(.picture(picture), in: place, border: border)
    } else if theme.depth >= .indexed256 {
      _ = canvas.picture(.scene(TitleScene(name: item.name, genres: item.genres)), in: place, border: border)
    }
    return width
  }

  private func buttons(isSaved: Bool, copy: OwnedCopy? = nil) -> [Button] {
    item.map { Button.all(for: $0, isSaved: isSaved, copy: copy) + [Self.details] } ?? []
  }
}
