import Settings
import Terminal

extension AppState {
  /// What is marked on the screen that shows. Nil if nothing is.
  var marked: MarkedTitles? {
    guard let titles = marking.titles(at: navigation.place), titles.scope == screen.markScope else { return nil }
    return titles
  }

  var markTarget: Marking.Target {
    let isUsersList: Bool = screen.focusedList?.isUsers == true || picks.areDiaryLines
    return Marking.Target(place: navigation.place, scope: screen.markScope ?? .noCards, isUsersList: isUsersList)
  }

  /// What starts the last line of the screen for as long as keys act on marks.
  var markCount: String? {
    if marking.isReading { return " \(Words.marking) " }
    return marked.map { " \(context.theme.markSign.text)\(Words.marked($0.ids.count)) " }
  }

  /// These take the place of the screen's own.
  var markHints: [Hint] {
    let keeping: Hint = screen.allowsDeleting || picks.areDiaryLines ? Hint(.delete) : Hint(.download)
    return [Hint(.back, "clear"), Hint(.watched), Hint(.addToList), keeping, Hint(.rate), Hint(.markAll)]
  }

  /// Nil if the action is for the selected title.
  func markedPicks(for action: Action) -> [Pick]? { action.takesSeveral ? marked?.picks : nil }

  mutating func clearMarks() { marking.clear(at: navigation.place) }

  /// Takes an input once the marks that it may act on are known. A change uses the marks up, since their cards may go.
  mutating func takeInTurn(_ input: Input) {
    guard !marking.isReading || input == .key(.control("c")) else { return marking.hold(input) }
    let markedPlace: Navigation.Place? = marked == nil ? nil : navigation.place
    let changes: Int = context.library.pendingChanges.count
    take(input)
    guard context.library.pendingChanges.count > changes else { return }
    if let markedPlace { marking.clear(at: markedPlace) }
    marking.clearWhatMayGoStale()
  }
}
