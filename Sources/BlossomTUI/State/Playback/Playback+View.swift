import Catalog
import Settings
import Terminal

extension Playback {
  /// The now-playing line.
  func draw(on canvas: inout Canvas, in line: Rect) {
    let theme: Theme = canvas.theme
    switch phase {
    case .idle, .locating: break
    case .finding(let job):
      canvas.spans([("▶ ", theme.accent), (Words.findingTrailer(job.title), theme.muted)], in: line)
    case .playing(let request, let progress):
      let item: Item = request.item
      let byline: String? = if request.copies.isEmpty { item.byline } else { nil }
      let name: [Canvas.Span] = [
        ("▶ ", theme.accent), (progress.name ?? item.name, theme.strong), (byline.map { " · " + $0 } ?? "", .plain),
      ]
      canvas.line(name, endingWith: Self.meter(progress, width: line.width / 5, theme), in: line.line(0))
      guard item.kind == .song else { return }
      let end: Int = canvas.text("  \(Words.previewCredit) · ", in: line.line(1), theme.muted)
      let place: Rect = line.line(1).dropping(left: end - line.x)
      let linkEnd: Int = canvas.text(item.link, in: place, theme.accent.adding(.underline))
      canvas.frame.link(item.link, over: place.dropping(right: place.maxX - linkEnd))
    }
  }

  /// A song has a second line, for the credit and the store link that Apple's terms ask for.
  var lines: Int {
    switch phase {
    case .idle, .locating: 0
    case .playing(let request, _) where request.item.kind == .song: 2
    case .finding, .playing: 1
    }
  }

  private static func meter(_ progress: Progress, width: Int, _ theme: Theme) -> [Canvas.Span] {
    guard let elapsed = progress.elapsed else { return [] }
    guard let length = progress.length, length > 0 else {
      return [("  " + Words.elapsed(seconds: elapsed), theme.muted)]
    }
    let done: Int = (width * elapsed / length).clamped(0, width)
    return [
      ("  " + String(repeating: "━", count: done), theme.accent),
      (String(repeating: "─", count: width - done), theme.muted),
      (" \(Words.elapsed(seconds: elapsed)) / \(Words.elapsed(seconds: length))", theme.muted),
    ]
  }
}
