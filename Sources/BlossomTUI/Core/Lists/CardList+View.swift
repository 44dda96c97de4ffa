import Settings
import Terminal

extension CardList {
  var isHidden: Bool { isUsers && count == 0 && !progress.hasFailed && remark == nil }
  var isAllSaved: Bool { isUsers }
  var provenance: Provenance? { nil }
  var sorting: Sorting? { nil }
  var remark: String? { provenance?.remark }
  var emptyMessage: String { Words.nothingHere }
  var countsDays: Bool { false }
  var knowsDetails: Bool { true }
  var pick: Pick? { card(at: position.index)?.pick }
  var allCards: AllCards { .loaded((0..<count).compactMap(card(at:)), isWhole: progress == .complete) }

  var hints: [Hint] {
    var hints: [Hint] = []
    if progress.hasFailed { hints.append(.retry) }
    guard count > 0 else { return hints }
    hints += [.details, Hint(.download), Hint(.play)]
    if kind == .video { hints.append(Hint(.playAll)) }
    return hints
  }

  mutating func settle(in grid: Grid, _ context: Context) {}
  /// The library's lists are read again with every new revision, so there is no service to ask.
  mutating func refresh(fromStart: Bool) {}

  /// The line above a list: its name, what went wrong or is on its way, and the place in it.
  func drawHeading(
    on canvas: inout Canvas, in line: Rect, isFocused: Bool, isNamed: Bool = true, cardWidth: Int = .max
  ) {
    let theme = canvas.theme
    var start: [Canvas.Span] = isNamed ? [(heading, theme.strong)] : []
    guard count > 0 else {
      if isFocused { start = [("▶ " + heading, theme.accent.adding(.bold))] }
      return canvas.line(start, endingWith: [], in: line)
    }
    var ending: [Canvas.Span] = []
    let progress = progress
    let provenance = provenance
    if let problem = problem(progress, provenance) {
      start.append(("  " + problem, theme.warning))
      ending = [("  \(canvas.retryKey) retry", theme.accent)]
    } else if let remark {
      start.append((" · " + remark, theme.muted))
    } else if isFocused, let card = card(at: position.index) {
      start += canvas.headline(of: card, cutAt: cardWidth)
    }
    if progress == .loading { ending.append(("  " + Words.loading, theme.muted)) }
    if isFocused {
      ending.append((Words.place(position.index, of: count, isComplete: progress == .complete), theme.muted))
    }
    canvas.line(start, endingWith: ending, in: line)
  }

  /// What stands in place of the cards while there are none: a wait, a failure or the list's emptiness.
  func drawEmptyState(
    on canvas: inout Canvas, in area: Rect, waiting: String = Words.loading, empty: String? = nil
  ) {
    switch progress {
    case .failed(let cause, let canRetry):
      let retry = canRetry ? Words.retry(key: canvas.retryKey) : ""
      canvas.message(cause, retry, symbol: .problem, in: area)
    case .complete:
      canvas.message(empty ?? emptyMessage, remark ?? "", symbol: .nothing, in: area)
    case .unstarted, .loading, .partial: canvas.message(waiting, symbol: .waiting, in: area)
    }
  }

  private func problem(_ progress: ListProgress, _ provenance: Provenance?) -> String? {
    if case .failed(let cause, _) = progress { return cause }
    guard progress != .loading, let provenance, let outage = provenance.failure else { return nil }
    // The user chose to be offline, or the status line says why the titles are built in.
    let hasStandIn = provenance.service.isBuiltIn && outage.reason == .unreachable
    let isKnown = outage.reason == .notCached || hasStandIn
    return isKnown ? nil : outage.description
  }
}
