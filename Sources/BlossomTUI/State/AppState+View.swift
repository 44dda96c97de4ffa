import Catalog
import Settings
import Terminal

extension AppState {
  /// Draws the whole screen. `pictures` gives those that are ready; the canvas notes the ones that it wanted.
  func view(pictures: @escaping (PictureKey) -> PreparedPicture? = { _ in nil }) -> Canvas {
    var canvas = Canvas(
      size: context.size, theme: context.theme, today: context.today, library: context.library, pictures: pictures)
    canvas.marked = marked
    canvas.retryKey = screen.retryKey(context)
    canvas.clipped(to: context.body) { screen.draw(on: &$0, context) }
    let chrome = Chrome(self)
    if !navigation.showsDashboard {
      Header(navigation: navigation, context: context).draw(on: &canvas, in: chrome.header)
      drawStatus(on: &canvas, in: chrome.status.inset(x: 1))
    }
    if let overlay = context.overlay {
      canvas.frame.cursor = nil
      overlay.draw(on: &canvas, context)
    }
    let isFooterFree = context.overlay?.coversFooter(context) != true
    let count: String? = isFooterFree ? markCount : nil
    if !navigation.showsDashboard && isFooterFree {
      let indent = count.map { $0.columns + 1 } ?? 0
      canvas.footer(hints, keys: context.keys, in: chrome.footer.inset(x: 1).dropping(left: indent))
    }
    if let notice { canvas.notice(notice, atFootOf: context.body) }
    // Last, and where there is no footer too, since it changes what the keys act on.
    if let count { canvas.text(count, in: Rect(context.size).line(context.size.height - 1), context.theme.marked) }
    return canvas
  }

  /// A change that is kept waiting matters more than anything but a problem.
  private var notice: Notice? {
    guard context.library.isSlow, context.notice?.isProblem != true else {
      return context.notice ?? context.commands.notice(keys: context.keys)
    }
    return Notice(text: Words.waiting(for: context.library.pendingChanges, isFetching: context.library.isFetching))
  }

  private func drawStatus(on canvas: inout Canvas, in line: Rect) {
    guard !line.isEmpty else { return }
    guard playback.isIdle else { return playback.draw(on: &canvas, in: line) }
    let provenance = screen.provenance
    let text: String =
      if provenance.contains(where: { $0.service.isBuiltIn && $0.isLoading }) {
        Words.lookingForLiveTitles
      } else if provenance.contains(where: { $0.fetched != nil }) {
        Words.partlyBuiltIn
      } else {
        Words.howToGetLiveTitles
      }
    canvas.spans([("✿ ", context.theme.accent), (text, context.theme.muted)], in: line)
  }
}
