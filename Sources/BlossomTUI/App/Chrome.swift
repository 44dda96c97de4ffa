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
    let screen = Rect(state.context.size)
    let headerLines: Int =
      switch screen.height {
      case 18...: 2
      case 4...: 1
      default: 0
      }
    let footerLines: Int = Self.footerLines(on: screen.size)
    let statusLines: Int = Self.statusLines(of: state)
    header = Rect(x: 0, y: 0, width: screen.width, height: headerLines)
    footer = Rect(x: 0, y: screen.height - footerLines, width: screen.width, height: footerLines)
    status = Rect(x: 0, y: footer.y - statusLines, width: screen.width, height: statusLines)
    // A blank line keeps the page off the footer. On a low screen, the status line takes its place.
    let gap: Int = statusLines == 0 || screen.height >= 28 ? Self.footerGap(on: screen.size) : 0
    body = screen.dropping(top: headerLines, bottom: footerLines + statusLines + gap)
  }

  static func footerLines(on screen: Size) -> Int { screen.height >= 6 ? 1 : 0 }

  static func footerGap(on screen: Size) -> Int { screen.height >= 14 ? 1 : 0 }

  private static func statusLines(of state: AppState) -> Int {
    let height: Int = state.context.size.height
    guard height >= 8 else { return 0 }
    guard state.playback.isIdle else { return state.playback.lines }
    guard height >= 14, state.screen.provenance.contains(where: \.service.isBuiltIn) else { return 0 }
    return 1
  }
}

extension AppState {
  /// Draws the whole screen. `pictures` gives those that are ready; the canvas notes the ones that it wanted.
  func view(pictures: @escaping (PictureKey) -> PreparedPicture? = { _ in nil }) -> Canvas {
    var canvas = Canvas(context, pictures: pictures)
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
    let isFooterFree: Bool = context.overlay?.coversFooter(context) != true
    let count: String? = isFooterFree ? markCount : nil
    if !navigation.showsDashboard && isFooterFree {
      let indent: Int = count.map { $0.columns + 1 } ?? 0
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

  private var hints: [Hint] {
    if let overlay = context.overlay { return overlay.hints + [Hint(.back, "close")] }
    var hints: [Hint] = screen.hints(context)
    guard !screen.isTyping else { return hints }
    if marked != nil { hints = markHints }
    hints.append(Hint(.mark))
    let picks: [Pick] = picks
    hints.removeAll { hint in hint.onlyAction.map { !canPerform($0, on: picks) } ?? false }
    if (marked?.sample ?? picks).allSatisfy({ context.library.marks[$0.item.id] != nil }) {
      hints.removeAll { $0.onlyAction == .download }
    }
    if picks.first?.item.kind.isTitle == true, let index = hints.firstIndex(where: { $0.onlyAction == .play }) {
      hints[index] = Hint(.play, "trailer")
    }
    if playback.wouldStop(at: picks.first) {
      hints.removeAll { $0.onlyAction == .play }
      hints.insert(Hint(.play, "stop"), at: 0)
    }
    hints += [Hint(.palette), Hint(.help)]
    guard marked == nil else { return hints }
    hints.append(navigation.hasDashboard ? Hint(.quit, "dashboard") : Hint(.quit))
    return hints
  }

  private func drawStatus(on canvas: inout Canvas, in line: Rect) {
    guard !line.isEmpty else { return }
    guard playback.isIdle else { return playback.draw(on: &canvas, in: line) }
    let provenance: [Provenance] = screen.provenance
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
