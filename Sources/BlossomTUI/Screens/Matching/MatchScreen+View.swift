import Catalog
import Library
import Platform
import Settings
import Terminal

extension MatchScreen {
  func hints(_ context: Context) -> [Hint] {
    guard !isTyping else {
      return [Hint(key: "Enter", "search"), Hint(key: "↓", "results"), Hint(key: "Ctrl-C", "quit")]
    }
    var hints: [Hint] = [Hint(.back)]
    if case .failed = phase { hints.append(.retry) }
    if selected != nil { hints.append(Hint(.open, "this one")) }
    hints.append(Hint(.find))
    if doubt != nil { hints.append(Hint(.keep, "keep")) }
    if candidates.count > 1 { hints.append(Hint([.left, .right], "move")) }
    if next != nil { hints.append(Hint(.nextScope, "skip")) }
    return hints + [Hint(.play), Hint(.browse)]
  }

  func retryKey(_ context: Context) -> String { isTyping ? "Enter" : context.keys[.refresh] }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme = canvas.theme
    let layout = MatchLayout(context)
    drawQuestion(on: &canvas, layout)
    let place = Words.place(position.index, of: candidates.count)
    canvas.text(place, in: layout.field, theme.muted, .trailing)
    let room = layout.field.dropping(right: place.count)
    field.drawAfterSlash(on: &canvas, in: room, prompt: Words.matchPrompt, isFocused: isTyping)
    canvas.offer(.spot(.field), at: room)
    guard let selected else { return drawEmptyState(on: &canvas, in: layout.results, keys: context.keys) }
    for (offset, candidate) in candidates.dropFirst(position.first).prefix(layout.columns).enumerated() {
      draw(candidate, at: offset, on: &canvas, layout)
    }
    guard layout.hasPosters else { return }
    var below = layout.results.dropping(top: layout.poster.height + MatchLayout.captionLines + 1)
    below.width = min(below.width, 100)
    let names: String = [selected.item.nameAndYear, selected.item.originalName].compactMap(\.self).joined(
      separator: " · ")
    canvas.paragraphs(
      [(names, theme.strong), (pick?.detail?.item.overview ?? selected.item.overview, .plain)], in: below)
  }

  private func drawQuestion(on canvas: inout Canvas, _ layout: MatchLayout) {
    let theme = canvas.theme
    let year = (origin == nil ? item.year : origin?.year).map { " (\($0))" } ?? ""
    let subject: String = lots?.first.subject ?? (origin?.name ?? item.name) + year
    let verb = lots?.first.videos.count ?? 1 == 1 ? "is" : "are the"
    let question: [Canvas.Span] = [("Which title \(verb) ", .plain), (subject, theme.strong), ("?", .plain)]
    var ending: [Canvas.Span] = []
    if goesOn, let count = origin?.inDoubt ?? lots?.count { ending = [("  \(count) to check", theme.muted)] }
    canvas.line(question, endingWith: ending, in: layout.heading)
    if let saved = origin?.saved { canvas.text(Words.standing(of: saved), in: layout.reason, theme.muted) }
    if let lot = lots?.first {
      canvas.text(Words.standing(of: lot, width: layout.reason.width), in: layout.reason, theme.muted)
    }
  }

  private func drawEmptyState(on canvas: inout Canvas, in area: Rect, keys: Bindings) {
    switch phase {
    case .readingLibrary, .searching: canvas.message(Words.searching, symbol: .waiting, in: area)
    case .found:
      let advice = Words.howToSearchFurther(key: keys[.find])
      canvas.message(Words.noResults(field.text.trimmed), advice, symbol: .nothing, in: area)
    case .deleted: canvas.message(item.isFiles ? Words.filesAreGone : Words.notSaved(item), symbol: .nothing, in: area)
    case .noLiveSource: canvas.message(Words.matchingNeedsService, symbol: .nothing, in: area)
    case .failed(let error):
      canvas.message(error.description, Words.retry(key: canvas.retryKey), symbol: .problem, in: area)
    }
  }

  private func draw(_ candidate: Candidate, at offset: Int, on canvas: inout Canvas, _ layout: MatchLayout) {
    let theme = canvas.theme
    let index = position.first + offset
    let isSelected = !isTyping && index == position.index
    let badges: [Canvas.Span] = canvas.badges(canvas.marks(of: candidate.item))
    let facts = facts(of: candidate)
    var place = layout.results.line(offset)
    if layout.hasPosters {
      place = Rect(
        x: layout.results.x + offset * (layout.cardWidth + 3), y: layout.results.y, width: layout.cardWidth,
        height: layout.poster.height + MatchLayout.captionLines)
      canvas.artwork(
        of: candidate.item, in: Rect(x: place.x, y: place.y, width: layout.poster.width, height: layout.poster.height))
      let caption = place.dropping(top: layout.poster.height)
      if isSelected { canvas.fill(caption.line(0), " ", theme.selected) }
      canvas.text(candidate.item.name, in: caption.line(0), isSelected ? theme.selected : .plain)
      for (line, fact) in facts.enumerated() {
        canvas.line([(fact, theme.muted)], endingWith: line == 0 ? badges : [], in: caption.line(line + 1))
      }
    } else {
      let name: Canvas.Span = (candidate.item.name, isSelected ? theme.accent.adding(.bold) : .plain)
      let rest = facts.filter { !$0.isEmpty }.map { " · " + $0 }.joined()
      canvas.line([name, (rest, theme.muted)], endingWith: badges, in: place)
    }
    if isSelected && layout.hasPosters {
      let poster = Rect(x: place.x, y: place.y, width: layout.poster.width, height: layout.poster.height)
      canvas.selectionFrame(around: poster, nameLines: poster.width == place.width ? 1 : 0)
    } else if isSelected {
      canvas.selectionBar(x: place.x - 1, y: place.y, height: place.height)
    }
    canvas.offer(.spot(.card(section: 0, index: index)), at: place)
  }

  /// Its year and kind, who made it, and its votes.
  private func facts(of candidate: Candidate) -> [String] {
    let described: Item = (details[candidate.item.id] ?? nil)?.item ?? candidate.item
    let kind = described.kind == .tv ? "Series" : "Film"
    let votes = candidate.votes.map { counted($0, "vote") } ?? described.rating.map { "★ " + Words.score($0) }
    return [(candidate.item.year.map { "\($0) " } ?? "") + kind, described.byline ?? "", votes ?? ""]
  }
}
