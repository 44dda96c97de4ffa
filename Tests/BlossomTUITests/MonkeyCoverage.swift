import Platform
import TestSupport
import Testing

@testable import BlossomTUI

/// What a monkey has done and seen.
@MainActor struct MonkeyCoverage {
  /// Those whose key was pressed where it applies.
  var actions: Set<Action> = []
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

  /// Quitting is left out, since it would end the run.
  func missing(ofTypes types: Set<String>) -> [String] {
    let views: [DownloadsView] = [
      .titles(.unwatched), .titles(.watched), .titles(.all), .diary, .shows, .stats, .list(""), .unmatched,
    ]
    let unseen = types.union(views.map(Self.name(ofView:))).subtracting(shown)
    let untried = Action.all.filter { $0 != .quit && !actions.contains($0) }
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
