import Catalog
import Library
import Settings
import Terminal

/// What follows the playing of the user's own files.
extension AppState {
  /// Asks once in a run about each play that can't be logged unasked. It waits until nothing plays and nobody types.
  mutating func askAboutPlays() {
    guard playback.isIdle, context.overlay == nil, !screen.isTyping, !navigation.showsDashboard,
      let play = context.library.shelf.status?.questions.first(where: { !context.library.shelf.asked.contains($0.id) })
    else { return }
    context.library.shelf.asked.insert(play.id)
    var choices: [ChoiceOverlay.Choice] = [
      ChoiceOverlay.Choice(label: "Yes, log it") { $0.apply(.files(.answer(play, didWatch: true))) },
      ChoiceOverlay.Choice(label: "No, log nothing") { $0.apply(.files(.answer(play, didWatch: false))) },
    ]
    if play.question == .guess {
      let correct = ChoiceOverlay.Choice(label: "It was another title") {
        $0.pageToOpen = .files(play.card, episode: nil)
      }
      choices.insert(correct, at: 1)
    }
    context.overlay = ChoiceOverlay(title: play.name, question: Words.question(about: play), choices: choices)
  }

  /// The first key after a play was logged ends the offer to rate it. True if that key takes the offer up.
  mutating func takeUpRating(with input: Input) -> Bool {
    guard let logged = context.library.shelf.justLogged.take(), context.overlay == nil, !screen.isTyping,
      case .key(let key) = input, context.keys.action(for: key) == .rate
    else { return false }
    context.overlay = RatingOverlay(logged)
    return true
  }

  /// Puts the user's own file first, where there is one, and calls the trailer by its name.
  func withPlayHints(_ given: [Hint], for pick: Pick?) -> [Hint] {
    var hints: [Hint] = given
    if playback.wouldStop(at: pick) { return [Hint(.play, "stop")] + hints.filter { $0.onlyAction != .play } }
    guard let item = pick?.item, item.kind.isTitle, marked == nil else { return hints }
    guard let copy = context.copy(for: pick) else {
      guard !item.isFiles, let index = hints.firstIndex(where: { $0.onlyAction == .play }) else { return hints }
      hints[index] = Hint(.play, "trailer")
      return hints
    }
    var own: [Hint] = [Hint(.play, copy.resume == nil ? "play" : "resume")]
    if item.kind == .tv { own.append(Hint(.playAll)) }
    if !copy.kept.isEmpty {
      own.append(Hint(.keepCopy, copy.kept.allSatisfy(\.isWhole) ? "delete copy" : "stop copying"))
    } else if copy.place != .here {
      own.append(Hint(.keepCopy))
    }
    if let index = hints.firstIndex(where: { $0.onlyAction == .play }) { hints[index] = Hint(.trailer) }
    return own + hints
  }
}
