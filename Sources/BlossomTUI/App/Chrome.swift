import Catalog
import Platform
import Terminal

/// What frames every tab: the header, a status line when there is something to say, and the footer.
struct Chrome {
  let header: Rect
  let body: Rect
  let status: Rect
  let footer: Rect

  init(_ state: AppState) {
    let screen: Rect = Rect(state.context.size)
    let showsStarter: Bool = screen.height >= 14 && state.screen.shelves.contains { $0.origin?.service == .starter }
    let statusLines: Int = screen.height < 8 ? 0 : max(state.playback.lines, showsStarter ? 1 : 0)
    header = Rect(x: 0, y: 0, width: screen.width, height: screen.height >= 18 ? 2 : screen.height >= 4 ? 1 : 0)
    footer = screen.height >= 6 ? screen.line(screen.height - 1) : Rect(x: 0, y: screen.height, width: 0, height: 0)
    status = Rect(x: 0, y: footer.y - statusLines, width: screen.width, height: statusLines)
    body = screen.dropping(top: header.height, bottom: footer.height + status.height)
  }
}

extension AppState {
  /// Draws the whole screen. `pictures` gives those that are ready; the canvas notes the ones that it wanted.
  func view(pictures: @escaping (PictureKey) -> PreparedPicture? = { _ in nil }) -> Canvas {
    var canvas: Canvas = Canvas(context, pictures: pictures)
    canvas.clipped(to: context.body) { screen.draw(on: &$0, context) }
    let chrome: Chrome = Chrome(self)
    if !showsDashboard {
      Header(state: self).draw(on: &canvas, in: chrome.header)
      drawStatus(on: &canvas, in: chrome.status.inset(x: 1))
    }
    if let overlay = context.overlay {
      canvas.frame.cursor = nil
      overlay.draw(on: &canvas, context)
    }
    if !showsDashboard && context.overlay?.coversFooter(context) != true {
      canvas.footer(hints, keys: context.keys, in: chrome.footer.inset(x: 1))
    }
    if let notice = context.notice { canvas.notice(notice, atFootOf: context.body) }
    return canvas
  }

  private var hints: [Hint] {
    if let overlay = context.overlay { return overlay.hints + [Hint(.back, "close")] }
    guard !screen.isTyping else { return screen.hints(context) }
    let stop: [Hint] = playWouldStop(screen.pick) ? [Hint(.play, "stop")] : []
    let undo: [Hint] = tab == .downloads && !deleted.isEmpty ? [Hint(.undo, "undo")] : []
    let own: [Hint] = screen.hints(context).filter { stop.isEmpty || $0.actions != [.play] }
    return stop + undo + own + [Hint(.help, "help"), Hint(.quit, dashboard == nil ? "quit" : "dashboard")]
  }

  private func drawStatus(on canvas: inout Canvas, in line: Rect) {
    guard playback == .idle else { return playback.draw(on: &canvas, in: line) }
    let isLooking: Bool = screen.shelves.contains { $0.origin?.service == .starter && $0.job != nil }
    let isPartlyLive: Bool = screen.shelves.contains { $0.kind.isTitle && $0.pager.origin?.fetched != nil }
    let text: String =
      isLooking ? Words.lookingForLiveTitles : isPartlyLive ? Words.partlyBuiltIn : Words.howToGetLiveTitles
    canvas.spans([("✿ ", context.theme.accent), (text, context.theme.muted)], in: line)
  }
}
