import Catalog
import Library
import Platform
import Terminal

extension DetailScreen {
  func hints(_ context: Context) -> [Hint] {
    let retry: [Hint] = failure == nil ? [] : [Hint(.refresh, "retry")]
    guard let pick else { return [Hint(.back, "back")] }
    guard stack.focus == 0 else { return [Hint(.back, "back"), .move, Hint(.open, "open")] + pick.item.hints }
    let playOn: [Hint] = pick.playlist == nil ? [] : [Hint(.playAll, "play on")]
    let marks: [Hint] = item.kind.isTitle ? [Hint(.watched, "watched"), Hint(.rate, "rate")] : []
    return [Hint(.back, "back")] + retry + [Hint([.down, .up], "more")] + item.hints + playOn + marks
      + [Hint(.browse, "browser"), Hint(.copy, "copy link")]
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let layout: DetailLayout = DetailLayout(self, context)
    let places: [Rect] = stack.places(heights: layout.heights, in: context.body)
    if !places[0].intersection(context.body).isEmpty { drawTop(layout, on: &canvas, at: places[0]) }
    for (index, row) in related.enumerated() where stack.isNear(index + 1, at: places[index + 1], in: context.body) {
      let (place, isFocused): (Rect, Bool) = (places[index + 1], stack.focus == index + 1)
      let cursor: Cursor = cursors[row.heading] ?? Cursor()
      let isTrailer: Bool = row.items[0].kind == .video
      let cards: Row = Row(row.items[0].kind, context)
      let name: [Canvas.Span] = canvas.fullName(
        of: row.items[safe: cursor.index], cutAt: isTrailer ? 0 : isFocused ? cards.layout.width : .max)
      let count: [Canvas.Span] =
        isFocused && !isTrailer ? [("\(cursor.index + 1) / \(row.items.count)", canvas.theme.muted)] : []
      canvas.line([(row.heading, canvas.theme.strong)] + name, endingWith: count, in: place.line(0).inset(x: 2))
      cards.draw(
        row.items, cursor, section: index + 1, isFocused: isFocused, on: &canvas, in: place.dropping(top: 1))
    }
  }

  private func drawTop(_ layout: DetailLayout, on canvas: inout Canvas, at origin: Rect) {
    func placed(_ part: Rect) -> Rect {
      Rect(x: origin.x + part.x, y: origin.y + part.y, width: part.width, height: part.height)
    }
    let (theme, head, text): (Theme, Rect, Rect) = (canvas.theme, placed(layout.head), placed(layout.text))
    var shown: Item = item
    if !item.kind.isTitle { shown.picture = item.largePicture ?? item.picture }
    canvas.artwork(of: shown, in: placed(layout.picture))

    let marks: Marks? = canvas.marks(of: item)
    for (offset, part) in layout.name.enumerated() {
      canvas.spans(
        [(part, theme.strong)] + (offset == layout.name.count - 1 ? canvas.badges(marks) : []), in: head.line(offset))
    }
    canvas.spans(facts(canvas), in: head.line(layout.name.count))
    if head.height > layout.name.count + 1 {
      canvas.buttons(
        Button.all(for: item, isSaved: marks != nil), focus: stack.focus == 0 ? button.index : nil, section: 0,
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
      canvas.offer(.button(.play, .card(section: 0, index: 0)), at: place)
    }
  }

  private func facts(_ canvas: Canvas) -> [Canvas.Span] {
    guard !item.kind.isTitle else {
      return canvas.summary(
        of: item, between: [detail?.minutes.map { Words.runtime(minutes: $0) }, detail?.ageRating].compactMap { $0 })
    }
    let parts: [String?] = [
      item.byline, item.kind == .song ? item.genres.first : item.note,
      item.kind == .video ? item.date.map { Words.date($0) } : nil, item.rating.map { "★ " + Words.score($0) },
    ]
    return [(parts.compactMap { $0 }.joined(separator: " · "), canvas.theme.muted)]
  }
}
