import Library

extension Action {
  static let services: Action = .init(
    "services", "choose your services", keys: [], when: { state, _ in state.context.hasTMDB },
    run: { state, _ in state.context.pageToOpen = ServicesScreen(state.context) })
}

extension Context {
  /// Once in a run, when a filter asks for the user's services and there are none.
  mutating func askForServices(ifNeededBy terms: FilterTerms) {
    guard terms.lacksServices, hasTMDB, overlay == nil, !hasAskedForServices else { return }
    hasAskedForServices = true
    pageToOpen = ServicesScreen(self)
  }
}
