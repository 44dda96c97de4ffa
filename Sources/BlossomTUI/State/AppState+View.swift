import Library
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

  /// What the footer offers: the hints of the panel or the screen that apply to the selection.
  var hints: [Hint] {
    if let overlay = context.overlay { return overlay.hints + [Hint(.back, "close")] }
    var hints: [Hint] = screen.hints(context)
    guard !screen.isTyping else { return hints }
    if marked != nil { hints = markHints }
    hints.append(Hint(.mark))
    let picks: [Pick] = picks
    hints.removeAll { hint in hint.onlyAction.map { !canPerform($0, on: picks) } ?? false }
    if let index = hints.firstIndex(where: { $0.onlyAction == .delete }), let removalLabel {
      hints[index] = Hint(.delete, removalLabel)
    }
    let marks: [Marks?] = (marked?.sample ?? picks).map { context.library.marks[$0.item.id] }
    if marks.allSatisfy({ $0 != nil }) {
      hints.removeAll { $0.onlyAction == .download }
      if marks.compactMap(\.self).contains(where: \.isTakenOff) {
        hints.insert(Hint(.download, "put on To Watch"), at: 0)
      }
    }
    hints = withPlayHints(hints, for: picks.first)
    hints += [Hint(.palette), Hint(.help)]
    guard marked == nil else { return hints }
    hints.append(navigation.hasDashboard ? Hint(.quit, "dashboard") : Hint(.quit))
    return hints
  }

  private func drawStatus(on canvas: inout Canvas, in area: Rect) {
    guard !area.isEmpty else { return }
    guard playback.lines == 0 else { return playback.draw(on: &canvas, in: area) }
    for (offset, line) in StatusLine.all(for: self).enumerated() {
      line.draw(on: &canvas, in: area.line(offset), keys: context.keys)
    }
  }
}
