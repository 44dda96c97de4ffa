import Catalog
import Library
import Platform
import Terminal

extension DownloadsScreen {
  func hints(_ context: Context) -> [Hint] {
    if isTyping {
      return [
        Hint(key: "Enter", "done"), Hint(key: "Ctrl-U", "clear"), Hint(.nextTab, "next tab"),
        Hint(key: "Ctrl-C", "quit"),
      ]
    }
    if failure != nil { return [Hint(.refresh, "retry")] }
    guard window?.total ?? 0 > 0 else { return [Hint(.home, "browse"), Hint(.search, "search")] }
    let clear: [Hint] = filter.text.isEmpty ? [] : [Hint(.back, "clear filter")]
    let item: [Hint] = pick == nil ? [] : [Hint(.open, "details"), Hint(.delete, "delete"), Hint(.watched, "watched")]
    let list: [Hint] = [
      Hint(.find, "filter"), Hint(.showWatched, "view"), Hint(.sort, "sort"), Hint(.narrow, "narrow"),
    ]
    return clear + item + list + (pick == nil ? [] : [Hint(.random, "random"), Hint(.rate, "rate")])
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let (body, theme): (Rect, Theme) = (context.body, canvas.theme)
    if let failure {
      return canvas.message(
        failure.description, Words.retry(key: context.keys[.refresh]), symbol: ("!", theme.warning), in: body)
    }
    guard let window else { return canvas.message(Words.loading, in: body) }
    guard window.total > 0 || isTyping else {
      return canvas.message(
        Words.noDownloads, Words.howToDownload(key: context.keys[.download]), symbol: ("↓", theme.accent), in: body)
    }
    drawHeading(on: &canvas, in: body.line(0).inset(x: 2), cardWidth: grid(context).layout.width)
    grid(context).draw(cursor, isFocused: !isTyping, on: &canvas, item: item)
    guard count == 0 else { return }
    let (heading, hint): (String, String) = Words.nothingShown(
      by: query, hasTMDBKey: context.secrets.contains(.tmdbAPIKey), keys: context.keys)
    canvas.message(heading, hint, symbol: ("○", theme.muted), in: body.dropping(top: 1))
  }

  private func drawHeading(on canvas: inout Canvas, in line: Rect, cardWidth: Int) {
    let theme: Theme = canvas.theme
    let place: Canvas.Span = (count == 0 ? "" : "  \(cursor.index + 1) / \(count)", theme.muted)
    let terms: [String?] = [
      query.kind.map(Words.scope), query.services == nil ? nil : "on my services", query.order.label,
    ]
    let description: [Canvas.Span] =
      [(query.progress.label, theme.strong)] + terms.compactMap { $0.map { (" · " + $0, theme.muted) } }
    guard isTyping || !filter.text.isEmpty else {
      return canvas.line(description + canvas.fullName(of: pick?.item, cutAt: cardWidth), endingWith: [place], in: line)
    }
    let ending: [Canvas.Span] = (line.width >= 60 ? description : []) + [place]
    canvas.line([("/", theme.accent.adding(.bold))], endingWith: ending, in: line)
    let room: Rect = line.dropping(left: 2, right: canvas.width(of: ending) + 1)
    filter.draw(on: &canvas, in: room, prompt: "Filter by name", isFocused: isTyping)
    canvas.offer(.spot(.field), at: room)
  }
}
