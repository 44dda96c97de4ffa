import Catalog
import Library

extension AppState {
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
}
