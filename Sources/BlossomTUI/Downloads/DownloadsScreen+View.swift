import Catalog
import Library
import Platform
import Terminal

extension DownloadsScreen {
  func hints(_ context: Context) -> [Hint] {
    if isTyping {
      return [Hint(key: "Enter", "done"), Hint(key: "Ctrl-U", "clear"), Hint(.nextTab), Hint(key: "Ctrl-C", "quit")]
    }
    if list.failure != nil { return [.retry] }
    var hints: [Hint] = historyHints(context.library)
    guard !isEmpty else { return hints + [Hint(Tab.home.action, "browse"), Hint(Tab.search.action)] }
    if !field.text.isEmpty { hints.append(Hint(.back, "clear filter")) }
    return hints + [
      .details, Hint(.delete), Hint(.watched), Hint(.find, "filter"), Hint(.showWatched), Hint(.sort), Hint(.narrow),
      Hint(.random), Hint(.rate),
    ]
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let body: Rect = context.body
    let theme: Theme = canvas.theme
    guard list.failure == nil else { return list.drawEmptyState(on: &canvas, in: body, keys: context.keys) }
    guard list.window != nil else { return canvas.message(Words.loading, in: body) }
    guard !isEmpty || isTyping else {
      let advice: String = Words.howToDownload(key: context.keys[.download])
      return canvas.message(Words.noDownloads, advice, symbol: ("↓", theme.accent), in: body)
    }
    let grid: Grid = grid(context)
    drawHeading(on: &canvas, in: body.line(0).inset(x: 2), cardWidth: grid.layout.width, context)
    grid.draw(list, isFocused: !isTyping, on: &canvas)
    guard list.count == 0 else { return }
    let reason: (heading: String, advice: String) = Words.nothingShown(
      by: list.filter, hasTMDBKey: context.secrets.contains(.tmdbAPIKey), keys: context.keys)
    canvas.message(reason.heading, reason.advice, symbol: ("○", theme.muted), in: body.dropping(top: 1))
  }

  /// Whether nothing is saved at all.
  private var isEmpty: Bool { list.count == 0 && (list.window?.total ?? 0) == 0 }

  /// There is nearly always something to undo, so the footer offers it only after a delete or a step in the history.
  private func historyHints(_ library: LibraryState) -> [Hint] {
    switch library.lastChange {
    case .remove: return [Hint(.undo)]
    case .undo, .redo:
      var hints: [Hint] = []
      if library.status?.canUndo == true { hints.append(Hint(.undo)) }
      if library.status?.canRedo == true { hints.append(Hint(.redo)) }
      return hints
    default: return []
    }
  }

  private func drawHeading(on canvas: inout Canvas, in line: Rect, cardWidth: Int, _ context: Context) {
    let theme: Theme = canvas.theme
    let description: [Canvas.Span] = description(theme)
    var ending: [Canvas.Span] = []
    if list.count > 0 { ending = [(Words.place(list.position.index, of: list.count), theme.muted)] }
    guard isTyping || !field.text.isEmpty else {
      let room: Int = line.width - canvas.width(of: ending)
      if let note = fillingNote(room: room, beside: description, context) { ending.insert((note, theme.muted), at: 0) }
      return canvas.line(description + canvas.fullName(of: pick?.item, cutAt: cardWidth), endingWith: ending, in: line)
    }
    if line.width >= 60 { ending = description + ending }
    canvas.line([("/", theme.accent.adding(.bold))], endingWith: ending, in: line)
    let room: Rect = line.dropping(left: 2, right: canvas.width(of: ending) + 1)
    field.draw(on: &canvas, in: room, prompt: "Filter by name", isFocused: isTyping)
    canvas.offer(.spot(.field), at: room)
  }

  /// The view's name, and then how it is narrowed and sorted.
  private func description(_ theme: Theme) -> [Canvas.Span] {
    let filter: Filter = list.filter
    var terms: [String] = []
    if let kind = filter.kind { terms.append(Words.scope(kind)) }
    if filter.services != nil { terms.append("on my services") }
    terms.append(filter.order.label)
    return [(filter.progress.label, theme.strong)] + terms.map { (" · " + $0, theme.muted) }
  }

  /// How many titles still lack their details. Short of room, it is brief, and then displaces all but the view's name.
  private func fillingNote(room: Int, beside description: [Canvas.Span], _ context: Context) -> String? {
    guard let count = context.library.status?.toFillIn, count > 0 else { return nil }
    let forms: [String] = Words.toFillIn(count, context.library.refreshActivity).map { "  " + $0 }
    let spare: Int = description.reduce(room) { $0 - $1.text.columns }
    if let form = forms.first(where: { $0.columns <= spare }) { return form }
    return forms.last { $0.columns + list.filter.progress.label.columns < room }
  }
}
