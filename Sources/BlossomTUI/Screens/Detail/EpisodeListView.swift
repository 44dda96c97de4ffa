import Catalog
import Library
import Platform
import Settings
import Terminal

/// Draws a show's episodes, one a line. Only the selected one's still and synopsis show, so that none spoils another.
struct EpisodeListView {
  private static let widestList: Int = 84
  private static let narrowestPane: Int = 34
  private static let lowPaneHeight: Int = 6

  private let heading: Rect
  private let seasons: Rect
  private let list: Rect
  /// Beside the list where there is room, and otherwise below it.
  private let pane: Rect
  private let isPaneBeside: Bool
  /// Whether the selected episode's still and synopsis wait for a key.
  private let isConcealing: Bool
  private let context: Context

  init(in area: Rect, isConcealing: Bool = false, _ context: Context) {
    self.isConcealing = isConcealing
    self.context = context
    let inner: Rect = area.inset(x: 2)
    let gap: Int = inner.height >= 14 ? 1 : 0
    heading = inner.line(0)
    seasons = inner.line(1)
    let rest: Rect = inner.dropping(top: 2 + gap)
    isPaneBeside = Self.fitsPaneBeside(inner.width)
    if isPaneBeside {
      let width: Int = min(Self.widestList, rest.width - Self.narrowestPane - 4)
      list = rest.dropping(right: rest.width - width)
      pane = Rect(x: list.maxX + 4, y: rest.y, width: min(60, rest.width - width - 4), height: rest.height)
    } else {
      let paneHeight: Int = gap > 0 ? Self.lowPaneHeight : 0
      list = rest.dropping(bottom: paneHeight + gap)
      pane = rest.dropping(top: rest.height - paneHeight)
    }
  }

  var lines: Int { max(1, list.height) }

  /// The height that shows a season of this many episodes whole.
  static func height(forEpisodes count: Int, width: Int) -> Int {
    fitsPaneBeside(width - 4) ? max(count, 13) + 3 : max(count + 4 + lowPaneHeight, 14)
  }

  func draw(
    _ episodes: EpisodeList, of show: Item, record: TitleRecord, section: Int, isFocused: Bool,
    on canvas: inout Canvas
  ) {
    drawHeading(of: show, episodes.progress.summary, on: &canvas)
    let viewings: [LoggedViewing] = record.viewings
    drawSeasons(episodes, ratings: record.seasonRatings, isFocused: isFocused, on: &canvas)
    let noted = Set<EpisodeReference>(viewings.filter { $0.details.note != nil }.compactMap(\.episode))
    let places: [Int] = episodes.season.places
    let owned: OwnedTitle? = canvas.owned(show)
    let numberWidth: Int = places.map { number(of: episodes.progress.episodes[$0]).count }.max() ?? 0
    for (offset, place) in places.dropFirst(episodes.position.first).prefix(list.height).enumerated() {
      let index: Int = episodes.position.first + offset
      let isSelected: Bool = isFocused && !episodes.isOnSeason && index == episodes.position.index
      let hasNote: Bool = noted.contains(episodes.progress.episodes[place].reference)
      drawLine(
        at: place, of: episodes.progress, numberWidth: numberWidth, hasNote: hasNote, isSelected: isSelected,
        copy: owned?.copy(of: episodes.progress.episodes[place].reference), on: &canvas, in: list.line(offset))
      canvas.offer(.spot(.card(section: section, index: index)), at: list.line(offset))
    }
    if isFocused, let episode = episodes.selected {
      drawPane(episode, viewings: viewings.filter { $0.episode == episode.reference }, on: &canvas)
    }
  }

  private static func fitsPaneBeside(_ width: Int) -> Bool { width >= 66 + narrowestPane }

  private func drawHeading(of show: Item, _ summary: ShowSummary, on canvas: inout Canvas) {
    let line: Rect = heading.dropping(right: heading.width - list.width)
    var ending: [Canvas.Span] = []
    if canvas.marks(of: show) != nil {
      ending = [("  ", .plain)] + canvas.theme.progress(summary, barWidth: ((line.width - 44) / 2).clamped(0, 24))
    }
    if canvas.width(of: ending) + min(show.name.columns, 12) > line.width { ending = ending.dropLast() }
    var start: [Canvas.Span] = [(show.name, canvas.theme.strong), (" · Episodes", canvas.theme.muted)]
    if canvas.width(of: start + ending) > line.width { start.removeLast() }
    canvas.line(start, endingWith: ending, in: line)
  }

  private func drawSeasons(_ episodes: EpisodeList, ratings: [Int: Int], isFocused: Bool, on canvas: inout Canvas) {
    let theme: Theme = canvas.theme
    let line: Rect = seasons.dropping(right: seasons.width - list.width)
    let marks: [ShowProgress.Mark?] = episodes.progress.marks
    let names: [String] = episodes.seasons.enumerated().map { index, season in
      let isSpelledOut: Bool = index == episodes.seasonIndex || episodes.seasons.count <= 4
      var name: String = isSpelledOut ? "Season \(season.number)" : "S\(season.number)"
      if season.number == 0 { name = "Specials" }
      if let rating = ratings[season.number] { name += " ♥\(rating)" }
      return season.places.allSatisfy { marks[$0] != nil } ? name + " ●" : name
    }
    let count: Int = episodes.season.places.count
    var place: String = "  " + counted(count, "episode")
    if isFocused && !episodes.isOnSeason { place = Words.place(episodes.position.index, of: count) }
    canvas.text(place, in: line, theme.muted, .trailing)
    let style: Style = isFocused && episodes.isOnSeason ? theme.selected : theme.accent.adding([.bold, .underline])
    canvas.choices(names, chosen: episodes.seasonIndex, style: style, in: line.dropping(right: max(13, place.count)))
  }

  private func number(of episode: Episode) -> String { episode.number.map(String.init) ?? "·" }

  private func drawLine(
    at place: Int, of progress: ShowProgress, numberWidth: Int, hasNote: Bool, isSelected: Bool,
    copy: OwnedCopy?, on canvas: inout Canvas, in line: Rect
  ) {
    let theme: Theme = canvas.theme
    let episode: Episode = progress.episodes[place]
    let hasAired: Bool = episode.hasAired(at: context.now, today: context.today)
    var mark: Canvas.Span = (hasAired ? "○" : "·", theme.muted)
    if place == progress.nextPlace { mark = ("▸", theme.accent.adding(.bold)) }
    if progress.marks[place] != nil { mark = ("●", theme.accent) }
    var nameStyle: Style = hasAired ? .plain : theme.muted
    if isSelected { nameStyle = theme.accent.adding(.bold) }

    var ending: [Canvas.Span] = theme.ratingMark(progress.marks[place]?.rating)
    if hasNote { ending.append((" ≡", theme.accent)) }
    if let point = copy?.resume, line.width >= 50 { ending.append((" " + Words.timeLeft(point), theme.accent)) }
    if let copy, let words = canvas.copying(among: [copy]) ?? (copy.isKeptCopy ? "↓" : nil) {
      ending.append((" " + words, theme.accent))
    }
    if let copy { ending += [(" ", .plain), theme.playSign(isAway: copy.isAway)] }
    if line.width >= 36 {
      let day: String = episode.day.map { Words.date($0) } ?? "no date"
      ending.append((day.trailing(in: 13), theme.muted))
    }
    if line.width >= 50 {
      let runtime: String = episode.minutes.map { Words.runtime(minutes: $0) } ?? ""
      ending.append((runtime.trailing(in: 9), theme.muted))
    }
    let start: [Canvas.Span] = [
      mark, (number(of: episode).trailing(in: numberWidth + 1) + "  ", theme.muted),
      (episode.name.nonEmpty ?? episode.reference.description, nameStyle),
    ]
    canvas.line(start, endingWith: ending, in: line.dropping(left: 1))
    if isSelected { canvas.selectionBar(x: line.x - 1, y: line.y, height: 1) }
  }

  private func drawPane(_ episode: Episode, viewings: [LoggedViewing], on canvas: inout Canvas) {
    guard !pane.isEmpty else { return }
    let theme: Theme = canvas.theme
    var text: Rect = pane
    if let still = episode.still, !isConcealing, theme.showsPictures, isPaneBeside || pane.width >= 60 {
      let widest: Int = theme.rows(forColumns: pane.width, aspect: Picture.screenAspect)
      let rows: Int = isPaneBeside ? min(widest, pane.height * 3 / 5, 12) : pane.height
      let place = Rect(
        x: pane.x, y: pane.y, width: theme.columns(forRows: rows, aspect: Picture.screenAspect), height: rows)
      if !canvas.picture(.picture(still), in: place, border: theme.edge) { canvas.box(place, theme.muted) }
      text = isPaneBeside ? pane.dropping(top: rows + 1) : pane.dropping(left: place.width + 2)
    }
    var paragraphs: [Canvas.Span] = [(episode.label, theme.strong)]
    for viewing in viewings.prefix(3) {
      paragraphs.append(("Watched \(viewing.dayInWords)", theme.accent))
      if let note = viewing.details.excerpt(characters: 300) { paragraphs.append((note, theme.note)) }
    }
    if !isConcealing {
      paragraphs.append((episode.overview, .plain))
    } else if episode.still != nil || !episode.overview.isEmpty {
      paragraphs.append((Words.concealed(keys: context.keys), theme.muted))
    }
    canvas.paragraphs(paragraphs, in: text)
  }
}
