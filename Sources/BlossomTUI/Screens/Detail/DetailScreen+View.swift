import Catalog
import Library
import Platform
import Settings
import Terminal

extension DetailScreen {
  func hints(_ context: Context) -> [Hint] {
    var hints: [Hint] = [Hint(.back)]
    if context.randomPick == item.id { hints.append(Hint(.random, "pick again")) }
    if stack.focus == Self.episodesSection { return hints + episodeHints }
    let saving: [Hint] = if collection.unsaved.isEmpty { [] } else { [Hint(.saveCollection)] }
    guard stack.focus == 0 else { return hints + [.move, Hint(.open), Hint(.download)] + saving + [Hint(.play)] }
    if failure != nil || record.failure != nil { hints.append(.retry) }
    hints.append(Hint([.down, .up], episodes == nil ? "more" : "episodes"))
    hints += [Hint(.download), Hint(.play)]
    if pick?.playlist != nil { hints.append(Hint(.playAll)) }
    if item.kind.isTitle { hints += [Hint(.watched), Hint(.log), Hint(.addToList), Hint(.rate)] }
    hints += saving
    if !record.viewings.isEmpty { hints.append(Hint(.history)) }
    return hints + [Hint(.nextEpisode), Hint(.status), Hint(.delete), Hint(.browse), Hint(.copy)]
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let layout = DetailLayout(self, context)
    let places: [Rect] = stack.places(heights: layout.heights, in: context.body)
    if !places[0].intersection(context.body).isEmpty { drawTop(layout, on: &canvas, at: places[0]) }
    drawEpisodes(on: &canvas, in: places[Self.episodesSection], context)
    for (section, row) in zip(Self.firstRowSection..., related)
    where stack.isNear(section, at: places[section], in: context.body) {
      draw(row, section: section, on: &canvas, in: places[section], context)
    }
  }

  private func drawEpisodes(on canvas: inout Canvas, in place: Rect, _ context: Context) {
    guard !place.intersection(context.body).isEmpty else { return }
    guard let episodes else {
      canvas.text(Words.loadingEpisodes, in: place.line(0).inset(x: 2), canvas.theme.muted)
      return
    }
    EpisodeListView(in: place, isConcealing: unseenEpisode.map(context.conceals) ?? false, context).draw(
      episodes, of: item, record: record, section: Self.episodesSection, isFocused: focusedEpisodes != nil,
      on: &canvas)
  }

  private func draw(_ row: Related, section: Int, on canvas: inout Canvas, in place: Rect, _ context: Context) {
    let isFocused: Bool = stack.focus == section
    let position: ListPosition = positions[row.heading] ?? ListPosition()
    let selected: Item? = row.items[safe: position.index]
    let cards = Row(row.kind, context)
    var heading: [Canvas.Span] = [(row.heading, canvas.theme.strong)]
    if row.heading == detail?.collection?.name, let tally = collection.tally {
      heading.append((" · " + tally, canvas.theme.accent))
    }
    var ending: [Canvas.Span] = []
    if row.kind == .video {
      heading += canvas.fullName(of: selected, cutAt: 0)
    } else if isFocused {
      heading += canvas.fullName(of: selected, cutAt: cards.layout.width)
      ending = [("\(position.index + 1) / \(row.items.count)", canvas.theme.muted)]
    }
    // Portraits that are cut off above their names say nothing, and the names alone do.
    if row.kind == .person && !isFocused && place.maxY - 1 > context.body.maxY {
      canvas.spans(heading, in: place.line(0).inset(x: 2))
      let names: String = row.items.map(\.name).joined(separator: ", ")
      canvas.paragraph(names, in: place.inset(x: 2).dropping(top: 1).intersection(context.body), canvas.theme.muted)
      return
    }
    canvas.line(heading, endingWith: ending, in: place.line(0).inset(x: 2))
    let area: Rect = place.dropping(top: 1)
    cards.draw(count: row.items.count, position, section: section, isFocused: isFocused, on: &canvas, in: area) {
      index in
      row.items[safe: index].map { Card(item: $0) }
    }
  }

  private func drawTop(_ layout: DetailLayout, on canvas: inout Canvas, at origin: Rect) {
    func placed(_ part: Rect) -> Rect {
      Rect(x: origin.x + part.x, y: origin.y + part.y, width: part.width, height: part.height)
    }
    let theme: Theme = canvas.theme
    let head: Rect = placed(layout.head)
    let text: Rect = placed(layout.text)
    var shown: Item = item
    if !item.kind.isTitle { shown.picture = item.largePicture ?? item.picture }
    canvas.artwork(of: shown, in: placed(layout.picture))

    let marks: Marks? = canvas.marks(of: item)
    let copy: OwnedCopy? = canvas.owned(item)?.next
    for (offset, part) in layout.name.enumerated() {
      var spans: [Canvas.Span] = [(part, theme.strong)]
      if offset == layout.name.count - 1 { spans += canvas.badges(marks) }
      canvas.spans(spans, in: head.line(offset))
    }
    canvas.spans(facts(canvas), in: head.line(layout.name.count))
    if head.height > layout.name.count + 1 {
      canvas.buttons(
        Button.all(for: item, isSaved: marks != nil, copy: copy), focus: stack.focus == 0 ? button.index : nil,
        section: 0,
        in: head.line(head.height - 1))
    }
    for (offset, line) in layout.lines.dropFirst(scroll).prefix(text.height).enumerated() {
      let end: Int = canvas.spans(line, in: text.line(offset))
      guard line.first?.style.attributes.contains(.underline) == true else { continue }
      canvas.frame.link(item.link, over: text.line(offset).dropping(right: text.maxX - end).intersection(canvas.clip))
    }
    if layout.lastScroll > 0 && !text.isEmpty {
      let track: Rect = text.dropping(left: text.width - 1)
      canvas.fill(track, "│", theme.muted)
      canvas.fill(track.line(scroll * (track.height - 1) / layout.lastScroll), "┃", theme.accent)
    }
    if let trailer = detail?.trailer, !layout.trailer.isEmpty {
      let place: Rect = placed(layout.trailer)
      canvas.text("Trailer", in: place.line(0), theme.strong)
      canvas.artwork(of: trailer, in: place.dropping(top: 1, bottom: 2))
      canvas.paragraph("▶ " + trailer.name, in: place.dropping(top: place.height - 2), theme.muted)
      canvas.offer(.button(.trailer, .card(section: 0, index: 0)), at: place)
    }
  }

  private func facts(_ canvas: Canvas) -> [Canvas.Span] {
    guard !item.kind.isTitle else {
      return canvas.summary(
        of: item, between: [detail?.minutes.map { Words.runtime(minutes: $0) }, detail?.ageRating].compactMap { $0 })
    }
    var parts: [String?] = [item.byline]
    parts.append(item.kind == .song ? item.genres.first : item.note)
    if item.kind == .video, let date = item.date { parts.append(Words.date(date)) }
    if let rating = item.rating { parts.append("★ " + Words.score(rating)) }
    return [(parts.compactMap { $0 }.joined(separator: " · "), canvas.theme.muted)]
  }
}
