import Catalog
import Settings

/// Bringing a history in, connecting Blossom to things, and taking everything out.
extension Rule {
  static func settingUp(_ action: Action) -> Rule? {
    switch action {
    case .import:
      Rule(
        when: { state, _ in !(state.screen is ImportScreen) },
        run: { state, _ in state.context.pageToOpen = .importing })
    case .setup: Rule { state, _ in state.context.overlay = KeyOverlay() }
    case .services:
      Rule(when: { state, _ in state.context.hasTMDB }, run: { state, _ in state.context.pageToOpen = .services })
    case .scan: Rule { state, _ in state.context.overlay = FieldOverlay.addingFolder }
    case .connect: Rule { state, _ in state.context.overlay = ChoiceOverlay.connecting }
    case .sync:
      Rule { state, _ in
        state.context.overlay = state.context.syncTarget.map(ChoiceOverlay.init(syncingWith:)) ?? FieldOverlay.syncing
      }
    case .export: Rule { state, _ in state.context.overlay = ChoiceOverlay.exporting }
    default: nil
    }
  }
}
