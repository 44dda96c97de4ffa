import Terminal

/// What frames every tab: the header, a status line when there is something to say, and the footer.
struct Chrome {
  let header: Rect
  let body: Rect
  let status: Rect
  let footer: Rect

  init(_ state: borrowing AppState) {
    let screen = Rect(state.context.size)
    let headerLines: Int =
      switch screen.height {
      case 18...: 2
      case 4...: 1
      default: 0
      }
    let footerLines = state.context.footerLines
    let statusLines = Self.statusLines(of: state)
    header = Rect(x: 0, y: 0, width: screen.width, height: headerLines)
    footer = Rect(x: 0, y: screen.height - footerLines, width: screen.width, height: footerLines)
    status = Rect(x: 0, y: footer.y - statusLines, width: screen.width, height: statusLines)
    // A blank line keeps the page off the footer. On a low screen, the status line takes its place.
    let gap = statusLines == 0 || screen.height >= 28 ? state.context.footerGap : 0
    body = screen.dropping(top: headerLines, bottom: footerLines + statusLines + gap)
  }

  private static func statusLines(of state: AppState) -> Int {
    let height = state.context.size.height
    guard height >= 8 else { return 0 }
    guard state.playback.lines == 0 else { return state.playback.lines }
    return StatusLine.all(for: state).count
  }
}
