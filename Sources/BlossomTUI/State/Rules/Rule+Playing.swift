import Catalog
import Library
import Settings

/// Playing, copies and links.
extension Rule {
  static func playing(_ action: Action) -> Rule? {
    switch action {
    case .play:
      Rule(when: canPlayOrStop, otherwise: whyNothingPlays) { state, picks in
        state.playback.toggle(picks.first, &state.context)
      }
    case .playAll:
      Rule(
        when: { state, picks in !picks.isEmpty && canPlayOrStop(state, picks) },
        otherwise: { state, picks in picks.isEmpty ? nil : whyNothingPlays(state, picks) },
        run: { state, picks in state.playback.playOn(from: picks.first, &state.context) })
    case .trailer:
      Rule(
        when: { _, picks in picks.first.map { $0.item.kind.isTitle && !$0.item.isFiles } ?? false },
        otherwise: { _, _ in Words.trailerNeedsTitle },
        run: { state, picks in
          if let pick = picks.first { state.playback.toggleTrailer(of: pick, &state.context) }
        })
    case .keepCopy:
      Rule(when: mayBeCopied, otherwise: { _, _ in Words.nothingToCopy }) { state, picks in
        state.context.effects.append(.keepCopies(picks))
        state.clearMarks()
      }
    case .browse:
      Rule(when: oneIsPicked) { state, picks in
        for pick in picks { state.context.effects.append(.browse(url: pick.item.link, name: pick.item.name)) }
      }
    case .copy:
      Rule(when: oneIsPicked) { state, picks in
        for item in picks.map(\.item) { state.context.copy(item.isFiles ? item.note ?? "" : item.link) }
      }
    default: nil
    }
  }

  private static func canPlayOrStop(_ state: AppState, _ picks: [Pick]) -> Bool {
    !state.playback.isIdle || picks.first?.item.isPlayable == true
  }

  /// The shelf has the last word, since the screen may not have heard from it yet.
  private static func mayBeCopied(_ state: AppState, _ picks: [Pick]) -> Bool {
    state.context.library.shelf.status?.hasTitles == true && picks.contains { $0.item.kind.isTitle && !$0.item.isFiles }
  }

  private static func whyNothingPlays(_ state: AppState, _ picks: [Pick]) -> String? {
    picks.first?.item.kind == .song ? Words.noPreview : Words.nothingToPlay
  }
}
