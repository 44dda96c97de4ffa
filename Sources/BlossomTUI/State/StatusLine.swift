import Library
import Settings
import Terminal

/// A quiet line above the footer.
enum StatusLine: Equatable {
  case importing(String)
  /// Why the titles are the built-in ones.
  case builtIn(String)
  /// What Blossom is for, until the user has something in it.
  case welcome
  case offerOfKey

  /// Those that there is room for, the most urgent first.
  static func all(for state: AppState) -> [StatusLine] {
    let context: Context = state.context
    guard context.size.height >= 14, state.playback.lines == 0, !state.navigation.showsDashboard else { return [] }
    var lines: [StatusLine] = []
    if case .running(let name, let progress) = context.importing, !(state.screen is ImportScreen) {
      lines.append(.importing(Words.standing(ofImport: name, progress)))
    }
    let reason: String? = whyBuiltIn(state)
    // On a low screen, a second line would cost Home its hero.
    let room: Int = if context.size.height >= 28 { 2 } else { 1 }
    let isHome: Bool = state.screen is HomeScreen
    let isEmpty: Bool = context.library.status?.total == 0 && context.library.shelf.status?.hasTitles != true
    let welcomes: Bool = isHome && isEmpty && context.importing == nil
    if let reason {
      let sharesLine: Bool = welcomes && room == 1 && reason == Words.howToGetLiveTitles(keys: context.keys)
      lines.append(.builtIn(sharesLine ? Words.welcomeOffline(keys: context.keys) : reason))
    }
    if welcomes { lines.append(.welcome) }
    let lacksKey: Bool = mayOfferKey(in: state) && reason == nil
    if lacksKey && state.screen.provenance.contains(where: { $0.fetched != nil }) { lines.append(.offerOfKey) }
    return Array(lines.prefix(room))
  }

  /// Quick enough to ask after every event, which `all` is not.
  static func mayOfferKey(in state: AppState) -> Bool {
    state.context.offersKey && !state.context.secrets.contains(.tmdbAPIKey) && state.screen is HomeScreen
  }

  func draw(on canvas: inout Canvas, in line: Rect, keys: Bindings) {
    let words: String
    var action: Action?
    switch self {
    case .importing(let standing): (words, action) = (standing, .import)
    case .builtIn(let reason): words = reason
    case .welcome: (words, action) = (Words.welcome(keys: keys), .import)
    case .offerOfKey: (words, action) = (Words.offerOfKey(keys: keys), .setup)
    }
    let end: Int = canvas.spans([("✿ ", canvas.theme.accent), (words, canvas.theme.muted)], in: line)
    if let action { canvas.offer(.action(action), at: line.dropping(right: line.maxX - end)) }
  }

  /// Nil if they are not.
  private static func whyBuiltIn(_ state: AppState) -> String? {
    let provenance: [Provenance] = state.screen.provenance
    guard provenance.contains(where: \.service.isBuiltIn) else { return nil }
    if provenance.contains(where: { $0.service.isBuiltIn && $0.isLoading }) { return Words.lookingForLiveTitles }
    if provenance.contains(where: { $0.fetched != nil }) { return Words.partlyBuiltIn }
    return Words.howToGetLiveTitles(keys: state.context.keys)
  }
}
