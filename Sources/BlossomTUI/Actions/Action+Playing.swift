import Catalog
import Settings
import Terminal

extension ActionGroup {
  static let playing: ActionGroup = .init(heading: "Playing", actions: [.play, .playAll, .browse, .copy])
}

extension Action {
  static let play: Action = .init(
    "play", "play, or stop", keys: ["p"], when: canPlayOrStop, otherwise: whyNothingPlays,
    run: { state, picks in state.playback.toggle(picks.first, &state.context) })

  static let playAll: Action = .init(
    "playAll", "play on from here", label: "play on", keys: ["P"],
    when: { state, picks in !picks.isEmpty && canPlayOrStop(state, picks) },
    otherwise: { state, picks in picks.isEmpty ? nil : whyNothingPlays(state, picks) },
    run: { state, picks in state.playback.playOn(from: picks.first, &state.context) })

  static let browse: Action = .init(
    "browse", "open in a browser", label: "browser", keys: ["o"], when: oneIsPicked,
    run: { state, picks in
      for pick in picks { state.context.effects.append(.browse(url: pick.item.link, name: pick.item.name)) }
    })

  static let copy: Action = .init(
    "copy", "copy the link", label: "copy link", keys: ["y"], when: oneIsPicked,
    run: { state, picks in
      for pick in picks { state.context.copy(pick.item.link) }
    })

  private static func canPlayOrStop(_ state: AppState, _ picks: [Pick]) -> Bool {
    !state.playback.isIdle || picks.first?.item.isPlayable == true
  }

  private static func whyNothingPlays(_ state: AppState, _ picks: [Pick]) -> String? {
    picks.first?.item.kind == .song ? Words.noPreview : Words.nothingToPlay
  }
}
