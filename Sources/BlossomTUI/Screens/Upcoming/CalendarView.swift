import Library
import Platform
import Settings
import Terminal

/// Draws either view of Upcoming: a line for each release and episode, week by week. A tall screen has the posters of
/// the entries around the selection above that, and a lower one the selected entry's beside it.
struct CalendarView {
  private let area: Rect
  /// Nil on a screen that is too low for the strip of posters.
  private let cards: CardLayout?
  private let agenda: Agenda
  private let context: Context

  init(in body: Rect, _ context: Context) {
    self.context = context
    var poster = body.height >= 42 ? 12 : 9
    if context.theme.showsBlocks { poster += 3 }
    let room = Size(body.width - 4, poster + CardLayout.leastTrim + 1)
    let cards = CardLayout(.movie, poster: poster, room: room, context.theme)
    guard body.height >= 34, body.width >= 76 else {
      self.cards = nil
      area = body.dropping(top: context.size.height >= 20 ? 2 : 1)
      agenda = Agenda(in: area, groupsAreMonths: false, context.theme)
      return
    }
    self.cards = cards
    area = body.dropping(top: 1)
    agenda = Agenda(in: area.dropping(top: cards.height + 1), groupsAreMonths: false, hasPoster: false, context.theme)
  }

  var lines: Int { agenda.lines }

  func draw(_ list: ComingList, on canvas: inout Canvas) {
    guard let selected = list.selected else { return }
    let theme = canvas.theme
    canvas.ticksSaved = !list.isAllSaved
    defer { canvas.ticksSaved = true }
    // The footer goes by these, and an episode's line does not ask for them.
    _ = canvas.marks(of: selected.item)
    if let cards { drawStrip(of: list, cards, on: &canvas) }
    let shown = (list.position.first - 1..<list.position.first + lines + 1).clamped(
      to: list.entries.indices)
    let entries = list.entries[shown].map { entry(for: $0, isMine: list.isUsers, on: &canvas) }
    agenda.draw(list.position, isFocused: true, on: &canvas) { entries[safe: $0 - shown.lowerBound] }
    var when = Words.daysToGo(canvas.today.days(until: selected.day))
    if let moment = selected.moment { when += " at " + Words.time(moment) }
    let paragraphs: [Canvas.Span] = [
      (selected.item.name, theme.strong), (selected.label ?? "", .plain), (when, theme.accent),
      (synopsis(of: selected), theme.muted),
    ]
    agenda.drawPane(selected.item, paragraphs, on: &canvas)
  }

  /// It turns by whole pages, so that most steps down the list send no picture.
  private func drawStrip(of list: ComingList, _ cards: CardLayout, on canvas: inout Canvas) {
    let columns = cards.columns(in: area.width - 4)
    let first = list.position.index / columns * columns
    for index in first..<first + 2 * columns {
      guard let card = list.card(at: index) else { break }
      guard index < first + columns else {
        canvas.expect(card.item, pictureCells: cards.picture)
        continue
      }
      let x = cards.left(ofColumn: index - first, in: area.inset(x: 2))
      canvas.card(
        card, cards, x: x, y: area.y, as: .card(section: 0, index: index), isSelected: index == list.position.index)
    }
  }

  private func synopsis(of coming: Coming) -> String {
    guard case .episode(let episode) = coming.event else { return coming.item.overview }
    let isConcealed: Bool = !coming.isWatched && !episode.overview.isEmpty && context.conceals(episode)
    return if isConcealed { Words.concealed(keys: context.keys) } else { episode.overview }
  }

  private func entry(for coming: Coming, isMine: Bool, on canvas: inout Canvas) -> Agenda.Entry {
    let theme = canvas.theme
    let today = canvas.today
    var entry = Agenda.Entry(
      item: coming.item, day: coming.day, group: Words.week(of: coming.day, today: today),
      detail: coming.briefLabel ?? (isMine ? "Cinemas" : ""))
    entry.isMarked = canvas.marked?.contains(Pick(coming)) == true
    if case .episode(let episode) = coming.event { entry.remark = (episode.name, theme.muted) }
    guard isMine else {
      if entry.detail.isEmpty && !agenda.isCramped { entry.detail = Words.daysToGo(today.days(until: coming.day)) }
      let sign: [Canvas.Span] = canvas.playSign(of: Card(coming)).map { [(" " + $0.text, $0.style)] } ?? []
      entry.marks = sign + canvas.badges(of: Card(coming))
      let genres: String = coming.item.genres.prefix(3).joined(separator: ", ")
      if !coming.isEpisode { entry.remark = (coming.label ?? genres, theme.muted) }
      return entry
    }
    let isWatched = coming.isEpisode ? coming.isWatched : coming.marks?.isWatched == true
    if isWatched {
      entry.marks = [(" ●", theme.accent)]
    } else if let moment = coming.moment {
      entry.marks = [(" " + Words.time(moment), theme.muted)]
    }
    return entry
  }
}
