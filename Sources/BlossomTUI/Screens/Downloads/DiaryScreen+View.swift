import Library
import Platform
import Settings
import Terminal

extension DiaryScreen {
  func hints(_ context: Context) -> [Hint] {
    let start: [Hint] = title == nil ? [] : [Hint(.back)]
    guard failure == nil else { return start + [.retry] }
    guard selected != nil else { return start + [Hint(.log)] }
    let editing: [Hint] = [Hint(.log, "edit"), Hint(.delete)]
    return title == nil ? editing + [.details, Hint(.history)] : start + [Hint([.down, .up], "move")] + editing
  }

  func agenda(_ context: Context) -> Agenda { Agenda(in: listArea(context), groupsAreMonths: true, context.theme) }

  func draw(on canvas: inout Canvas, isFocused: Bool, _ context: Context) {
    let theme = canvas.theme
    if let title {
      let heading: [Canvas.Span] = [(title.name, theme.strong), (" · " + counted(count, "viewing"), theme.muted)]
      canvas.line(heading, endingWith: [(place, theme.muted)], in: context.body.line(0).inset(x: 2))
    }
    guard count > 0 else { return drawEmptyState(on: &canvas, context) }
    let agenda = agenda(context)
    let entries: [Agenda.Entry] = entries(from: position.first, count: agenda.lines, on: &canvas)
    agenda.draw(position, isFocused: isFocused, on: &canvas) { index in
      entries[safe: index - position.first] ?? line(at: index).map { entry(for: $0, theme) }
    }
    if let selected { agenda.drawPane(selected.saved.item, paragraphs(for: selected, theme), on: &canvas) }
  }

  private func listArea(_ context: Context) -> Rect {
    guard title != nil else { return context.body }
    return context.body.dropping(top: context.size.height >= 20 ? 2 : 1)
  }

  private func drawEmptyState(on canvas: inout Canvas, _ context: Context) {
    let area = listArea(context)
    if let failure {
      canvas.message(
        failure.description, Words.retry(key: canvas.retryKey), symbol: .problem, in: area)
    } else if window == nil {
      canvas.message(Words.loading, in: area)
    } else if case .all(let terms) = scope, !terms.isEmpty {
      canvas.message(Words.noResults(terms.text), terms.suggestion ?? "", symbol: .nothing, in: area)
    } else {
      canvas.message(Words.noViewings, Words.howToLog(key: context.keys[.log]), symbol: .nothing, in: area)
    }
  }

  /// The lines on the screen. They have a column for `▶` only if one of them needs it.
  private func entries(from first: Int, count: Int, on canvas: inout Canvas) -> [Agenda.Entry] {
    let lines: [DiaryLine] = (first..<first + count).map(line).prefix { $0 != nil }.compactMap(\.self)
    let signs: [Canvas.Span?] = lines.map { canvas.playSign(of: Card(item: $0.saved.item)) }
    let hasSigns: Bool = signs.contains { $0 != nil }
    return zip(lines, signs).map { line, sign in
      var entry: Agenda.Entry = entry(for: line, canvas.theme)
      entry.isMarked = canvas.marked?.contains(Pick(line)) == true
      if hasSigns { entry.marks += [(" ", .plain), sign ?? (" ", .plain)] }
      return entry
    }
  }

  private func entry(for line: DiaryLine, _ theme: Theme) -> Agenda.Entry {
    let item = line.saved.item
    let whole = item.kind == .tv ? "whole show" : item.year.map(String.init) ?? ""
    var entry = Agenda.Entry(
      item: item, day: line.day, group: Self.group(of: line),
      detail: line.viewings.episodeRun ?? whole)
    let only: LoggedViewing? = line.viewings.count == 1 ? line.viewings.first : nil
    let note = line.viewings.lazy.compactMap { $0.details.excerpt(characters: 200) }.first
    entry.isDayEstimated = line.viewings.allSatisfy(\.isDayEstimated)
    // Each mark keeps its column, so that the eye can run down it.
    let rating: String = only?.details.rating.map { "♥\($0)" } ?? ""
    entry.marks = [
      (" " + rating.padded(to: 3), theme.warning), (line.viewings.allSatisfy(\.isRewatch) ? " ↻" : "  ", theme.muted),
      (note == nil ? "  " : " ≡", theme.accent),
    ]
    entry.detailName = only?.episodeName
    entry.remark = note.map { ($0.asQuotedNote, theme.note) }
    return entry
  }

  private func paragraphs(for line: DiaryLine, _ theme: Theme) -> [Canvas.Span] {
    var paragraphs: [Canvas.Span] = [(line.saved.item.name, theme.strong)]
    if line.viewings.allSatisfy(\.isRewatch) { paragraphs.append((Words.rewatch, theme.muted)) }
    if line.viewings.allSatisfy(\.isDayEstimated) { paragraphs.append((Words.estimatedDay, theme.muted)) }
    for viewing in line.viewings.prefix(40) {
      if let episode = viewing.episode {
        paragraphs.append(("\(episode) \(viewing.episodeName ?? "")", theme.muted))
      }
      if let rating = viewing.details.rating { paragraphs.append(("♥ \(rating)/10", theme.warning)) }
      if let note = viewing.details.excerpt(characters: 3000) { paragraphs.append((note, theme.note)) }
    }
    return paragraphs
  }
}
