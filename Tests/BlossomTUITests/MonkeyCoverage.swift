import Platform
import TestSupport
import Testing

@testable import BlossomTUI

/// What a monkey has done and seen.
@MainActor struct MonkeyCoverage {
  /// An action may open a menu, each of whose choices leads somewhere else.
  private static let triesWhileNew = 6
  private static let views: [DownloadsView] = [
    .titles(.unwatched), .titles(.watched), .titles(.all), .owned, .diary, .shows, .stats, .list(""), .unmatched,
  ]

  /// How often each action's key was pressed where it applies.
  var actions: [Action: Int] = [:]
  /// The views of Downloads in which it has run out of new actions.
  private var exhaustedViews: Set<String> = []
  /// The names of types, and of the views of Downloads.
  private var shown: Set<String> = []

  /// Every screen, panel and list of cards. They are read from the sources, so a new one is expected at once.
  static func declaredTypes() async throws -> Set<String> {
    let sources = Files.folder(of: #filePath) + "/../../Sources/BlossomTUI"
    let pattern = #"\b(struct|class) \K(\w+(Screen|Overlay)\b|\w+(?=: CardList))"#
    return Set(try await Program(["grep", "-rhoP", pattern, sources]).finish().lines)
  }

  /// Tells apart the places where keys do different things.
  static func place(of state: AppState) -> String {
    if let overlay = state.context.overlay { return name(of: overlay) }
    return (names(of: state.screen) + [state.screen.isTyping ? "typing" : ""]).joined(separator: " ")
  }

  mutating func note(_ state: AppState) {
    if let overlay = state.context.overlay {
      shown.insert(Self.name(of: overlay))
    } else {
      shown.formUnion(Self.names(of: state.screen))
      shown.formUnion(state.cardLists.filter { $0.count > 0 }.map { Self.name(of: $0) })
    }
  }

  /// A view that was empty in a worn library may have more to offer in a new one.
  mutating func forgetExhaustedViews() { exhaustedViews = [] }

  /// An action that is still new, or else a step towards a view of Downloads that may offer one.
  mutating func novelty(among choices: [Action], on screen: any Screen) -> Action? {
    if let action = choices.first(where: { actions[$0, default: 0] < Self.triesWhileNew }) { return action }
    guard let view = (screen as? DownloadsScreen)?.view else { return nil }
    exhaustedViews.insert(Self.name(ofView: view))
    let left = Self.views.filter { !exhaustedViews.contains(Self.name(ofView: $0)) }
    if view == .titles(.watched) && left.contains(.titles(.all)) { return .showWatched }
    // Left to chance, steps to the next view and to the one before cancel out, and the far views never show.
    return left.isEmpty ? nil : .nextScope
  }

  /// Quitting is left out, since it would end the run.
  func missing(ofTypes types: Set<String>) -> [String] {
    let unseen = types.union(Self.views.map(Self.name(ofView:))).subtracting(shown)
    let untried = Action.all.filter { $0 != .quit && actions[$0] == nil }
    return unseen.sorted() + untried.map(\.name)
  }

  private static func names(of screen: any Screen) -> [String] {
    guard let downloads = screen as? DownloadsScreen else { return [name(of: screen)] }
    return [name(of: screen), name(ofView: downloads.view), downloads.page.map { name(of: $0) }].compactMap(\.self)
  }

  private static func name(of value: Any) -> String { String(describing: type(of: value)) }

  private static func name(ofView view: DownloadsView) -> String {
    if case .list = view { "A list" } else { view.name }
  }
}
