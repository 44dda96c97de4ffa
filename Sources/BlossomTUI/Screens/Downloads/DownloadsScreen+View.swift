import Library
import Settings
import Terminal

extension DownloadsScreen {
  func hints(_ context: Context) -> [Hint] {
    if isTyping {
      return [Hint(key: "Enter", "done"), Hint(key: "Ctrl-U", "clear"), Hint(.nextTab), Hint(key: "Ctrl-C", "quit")]
    }
    if page == nil && list.failure != nil { return [.retry] }
    var hints = historyHints(context.library)
    let hasViews = views(context).count > 1
    if hasViews { hints.append(Hint([.previousScope, .nextScope], "view")) }
    if !field.text.isEmpty { hints.append(Hint(.back, "clear filter")) }
    let filtering = Hint(.find, "filter")
    if let page { return hints + page.hints(context) + [filtering] }
    if view == .unmatched { hints += [Hint(.match), Hint(.keep)] }
    if pick?.item.isFiles == true { return hints + [Hint(.play), filtering] }
    if list.filter.list != nil {
      hints += [Hint(.delete), Hint([.moveEarlier, .moveLater], "reorder"), Hint(.note), Hint(.editList)]
      return hints + [
        Hint([.moveToTop, .moveToBottom], "top, bottom"), .details, Hint(.watched), Hint(.log), filtering, Hint(.sort),
        Hint(.random),
      ]
    }
    guard !isEmpty else {
      return hints + [Hint(.open, "import"), Hint(Tab.home.action, "browse"), Hint(Tab.search.action)]
    }
    hints += [.details, Hint(.delete), Hint(.narrow), Hint(.watched), filtering]
    if view == .owned { hints += [Hint(.match), Hint(.scan)] }
    if !hasViews { hints.append(Hint(.showWatched)) }
    return hints + [
      context.layoutHint, Hint(.random), Hint(.sort), Hint(.log), Hint(.addToList), Hint(.rate),
    ]
  }

  func layout(_ context: Context) -> DownloadsLayout {
    DownloadsLayout(
      hasViews: views(context).count > 1, showsList: view.isList, needsHeading: page == nil || showsField,
      isFiltered: showsField, context)
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let layout = layout(context)
    drawViews(on: &canvas, layout, context)
    if let page {
      var inner = context
      inner.body = layout.content
      drawHeading(on: &canvas, layout, cardWidth: .max, context)
      return canvas.clipped(to: layout.content) { page.draw(on: &$0, isFocused: !isTyping, inner) }
    }
    let body = context.body.dropping(top: layout.views.height + layout.lists.height)
    guard list.failure == nil else { return list.drawEmptyState(on: &canvas, in: body) }
    guard list.window != nil else { return canvas.message(Words.loading, in: body) }
    guard !isEmpty || isTyping || list.filter.list != nil else {
      let advice = Words.howToStart(keys: context.keys)
      return canvas.message(Words.noDownloads, advice, symbol: .download, in: body)
    }
    let grid = grid(context)
    drawHeading(on: &canvas, layout, cardWidth: grid.layout.width, context)
    grid.draw(list, isFocused: !isTyping, on: &canvas)
    guard list.count == 0 else { return }
    if view == .owned, list.filter.terms.isEmpty, let activity = context.library.shelf.activity {
      return canvas.message(activity, symbol: .waiting, in: body.dropping(top: 1))
    }
    let reason: (heading: String, advice: String) = Words.nothingShown(
      by: list.filter, hasTMDBKey: context.secrets.contains(.tmdbAPIKey), keys: context.keys)
    canvas.message(reason.heading, reason.advice, symbol: .nothing, in: body.dropping(top: 1))
  }

  private var showsField: Bool { isTyping || !field.text.isEmpty }

  /// Whether nothing is saved at all.
  var isEmpty: Bool { list.count == 0 && (list.window?.total ?? 0) == 0 }

  /// There is nearly always something to undo, so the footer offers it only after a delete or a step in the history.
  private func historyHints(_ library: LibraryState) -> [Hint] {
    switch library.lastChange {
    case .remove, .takeOffToWatch, .deleteViewings, .deleteLines, .list(_, .delete), .list(_, .takeOff):
      return [Hint(.undo)]
    case .history:
      var hints: [Hint] = []
      if library.status?.canUndo == true { hints.append(Hint(.undo)) }
      if library.status?.canRedo == true { hints.append(Hint(.redo)) }
      return hints
    default: return []
    }
  }

  private func drawViews(on canvas: inout Canvas, _ layout: DownloadsLayout, _ context: Context) {
    guard !layout.views.isEmpty else { return }
    let theme: Theme = canvas.theme
    let all: [DownloadsView] = viewsOnBar(context)
    let labels: [String] = all.map { $0.label(context.library) }
    var place: String = layout.heading.isEmpty ? page?.place ?? "" : ""
    if labels.reduce(place.count, { $0 + $1.columns + 2 }) > layout.views.width { place = "" }
    canvas.text(place, in: layout.views, theme.muted, .trailing)
    canvas.choices(
      labels, chosen: all.firstIndex(of: view) ?? 0, style: theme.selected,
      in: layout.views.dropping(right: place.count))
    let lists: [DownloadsView] = lists(context)
    guard let chosen = lists.firstIndex(of: view) else { return }
    canvas.choices(
      lists.map(\.name), chosen: chosen, style: theme.accent.adding([.bold, .underline]), firstSpot: all.count,
      in: layout.lists)
  }

  private func drawHeading(on canvas: inout Canvas, _ layout: DownloadsLayout, cardWidth: Int, _ context: Context) {
    let theme = canvas.theme
    let line = layout.heading
    let description: [Canvas.Span] = description(namesView: layout.views.isEmpty, theme)
    var ending: [Canvas.Span] = [(page?.place ?? Words.place(list.position.index, of: list.count), theme.muted)]
    guard showsField else {
      let room = line.width - canvas.width(of: ending)
      if let note = fillingNote(room: room, beside: description, context) { ending.insert((note, theme.muted), at: 0) }
      let selected: Card? = if page == nil && !context.showsTable { list.card(at: list.position.index) } else { nil }
      let headline: [Canvas.Span] = selected.map { canvas.headline(of: $0, cutAt: cardWidth) } ?? []
      return canvas.line(description + headline, endingWith: ending, in: line)
    }
    if line.width - canvas.width(of: description + ending) > max(40, field.text.columns + 4) {
      ending = description + ending
    }
    drawRemark(on: &canvas, in: layout.remark)
    canvas.line([("/", theme.accent.adding(.bold))], endingWith: ending, in: line)
    let room = line.dropping(left: 2, right: canvas.width(of: ending) + 1)
    field.draw(on: &canvas, in: room, prompt: Words.filterPrompt, isFocused: isTyping)
    canvas.offer(.spot(.field), at: room)
  }

  private func drawRemark(on canvas: inout Canvas, in line: Rect) {
    let terms = list.filter.terms
    if let problem = terms.problem ?? (page == nil ? list.window?.problem : pageCheck?.problem) {
      canvas.text(problem, in: line, canvas.theme.warning)
    } else if let pageCheck {
      canvas.text(Words.unknown(pageCheck.unknown, to: terms) ?? "", in: line, canvas.theme.muted)
    } else if page == nil {
      let isWidened = list.filter.withoutTerms.progress != list.filter.progress
      let remarks: [String?] = [isWidened ? "Among everything" : nil, list.remark]
      canvas.text(remarks.compactMap(\.self).joined(separator: " · "), in: line, canvas.theme.muted)
    }
  }

  /// The view's name if no bar has it, and then how its grid is narrowed and sorted.
  private func description(namesView: Bool, _ theme: Theme) -> [Canvas.Span] {
    let filter = list.filter
    var parts: [[Canvas.Span]] = namesView ? [[(view.name, theme.strong)]] : []
    var terms: [String] = []
    if view != .titles(filter.progress) && filter.progress != .all { terms.append(filter.progress.label) }
    terms.append(filter.order.label + (filter.isReversed ? ", reversed" : ""))
    if page == nil { parts += terms.map { [($0, theme.muted)] } }
    return Array(parts.joined(separator: [(" · ", theme.muted)]))
  }

  /// How many titles still lack their details. Short of room, it is brief, and then displaces all but the view's name.
  private func fillingNote(room: Int, beside description: [Canvas.Span], _ context: Context) -> String? {
    if let progress = context.library.shelf.copying {
      let forms: [String] = Words.copying(progress).map { "  " + $0 + "  " }
      let spare: Int = description.reduce(room) { $0 - $1.text.columns }
      return forms.first { $0.columns <= spare } ?? forms.last
    }
    if view == .owned || view == .unmatched, let activity = context.library.shelf.activity { return "  " + activity }
    guard let count = context.library.status?.toFillIn, count > 0 else { return nil }
    let forms = Words.toFillIn(count, context.library.refreshActivity).map { "  " + $0 }
    let spare = description.reduce(room) { $0 - $1.text.columns }
    if let form = forms.first(where: { $0.columns <= spare }) { return form }
    return forms.last { $0.columns + view.name.columns < room }
  }
}
