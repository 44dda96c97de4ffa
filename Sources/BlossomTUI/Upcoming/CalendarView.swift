import Catalog
import Library
import Platform
import Terminal

/// Draws Upcoming's Mine view: a line for each release and episode, week by week.
struct CalendarView {
  private let area: Rect
  private let agenda: Agenda

  init(_ context: Context) {
    area = context.body.dropping(top: context.size.height >= 20 ? 2 : 1)
    agenda = Agenda(in: area, namesMonths: true, context)
  }

  var lines: Int { agenda.lines }

  func draw(_ list: ComingList, on canvas: inout Canvas, keys: Bindings) {
    let theme: Theme = canvas.theme
    let today: Day = canvas.today
    guard let selected = list.selected else {
      guard list.progress == .complete else { return list.drawEmptyState(on: &canvas, in: area, keys: keys) }
      return canvas.message(
        list.emptyMessage, Words.howToFollow(key: keys[.download]), symbol: ("○", theme.muted), in: area)
    }
    agenda.draw(list.position, isFocused: true, on: &canvas) { [marked = canvas.marked] index in
      guard let coming = list.entries[safe: index] else { return nil }
      var entry: Agenda.Entry = entry(for: coming, today: today, theme)
      entry.isMarked = marked?.contains(Pick(coming)) == true
      return entry
    }
    var when: String = Words.daysToGo(today.days(until: selected.day))
    if let moment = selected.moment { when += " at " + Words.time(moment) }
    let paragraphs: [Canvas.Span] = [
      (selected.item.name, theme.strong), (selected.label ?? "", .plain), (when, theme.accent),
      (synopsis(of: selected), theme.muted),
    ]
    agenda.drawPane(selected.item, paragraphs, on: &canvas)
  }

  private func synopsis(of coming: Coming) -> String {
    if case .episode(let episode) = coming.event { episode.overview } else { coming.item.overview }
  }

  private func entry(for coming: Coming, today: Day, _ theme: Theme) -> Agenda.Entry {
    var entry = Agenda.Entry(
      item: coming.item, day: coming.day, group: Words.week(of: coming.day, today: today),
      detail: coming.briefLabel ?? "Cinemas")
    let isWatched: Bool = coming.isEpisode ? coming.isWatched : coming.marks?.isWatched == true
    if isWatched {
      entry.marks = [(" ●", theme.accent)]
    } else if let moment = coming.moment {
      entry.marks = [(" " + Words.time(moment), theme.muted)]
    }
    if case .episode(let episode) = coming.event { entry.remark = episode.name }
    return entry
  }
}
