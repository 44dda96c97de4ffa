import Catalog
import Library
import Media
import Platform
import Settings

/// What follows from the user's other machines: signing in, what was watched there, and copies.
extension AppState {
  mutating func follow(_ event: PlacesEvent) {
    switch event {
    case .code(let code):
      if let panel = context.overlay as? SignInOverlay { context.overlay = SignInOverlay(kind: panel.kind, code: code) }
    case .signInEnded(let names, let failure):
      if context.overlay is SignInOverlay { context.overlay = nil }
      guard failure == nil else { return context.add(problem: failure ?? "") }
      context.hasServers = true
      context.show(Notice(text: Words.connected(to: names), isLong: true))
    case .listed:
      context.library.shelf.invalidate()
      if context.overlay == nil && !screen.isTyping && !navigation.showsDashboard { go(to: .owned) }
    case .logged(let logging):
      context.library.invalidate()
      context.library.shelf.invalidate()
      context.effects.append(.libraryGrew)
      guard logging.isFirst || logging.report.viewings > 0, context.notice?.waitsForKey != true else { return }
      context.show(Notice(text: Words.summary(of: logging), isLong: true, staysUntilKey: logging.isFirst))
    case .copying(let progress): context.library.shelf.copying = progress
    case .said(let words):
      context.library.shelf.invalidate()
      if context.notice?.waitsForKey != true { context.show(Notice(text: words, isLong: true)) }
    case .asksToDelete(let copies, let question):
      let choices: [ChoiceOverlay.Choice] = [
        ChoiceOverlay.Choice(label: "Yes, delete") { $0.effects.append(.deleteCopies(copies)) },
        ChoiceOverlay.Choice(label: "No, keep") { _ in },
      ]
      context.interrupt(with: ChoiceOverlay(title: "Copies", question: question, choices: choices))
    }
  }
}
