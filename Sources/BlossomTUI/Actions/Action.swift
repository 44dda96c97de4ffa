import Terminal

/// One thing that the user can do. The bindings, the footer, the help, the mouse and the manuals all read these.
///
/// A screen may have its own handler for an action, which then comes first. An action with no `run` is one that only
/// screens carry out.
final class Action: Hashable, Sendable {
  /// Each of these is given the selected title, or the marked ones.
  typealias Condition = @Sendable (AppState, [Pick]) -> Bool
  typealias Refusal = @Sendable (AppState, [Pick]) -> String?
  typealias Body = @Sendable (inout AppState, [Pick]) -> Void

  /// As `bindings` in config.json calls it.
  let name: String
  /// For the help and the manuals.
  let meaning: String
  /// For the footer.
  let label: String
  let defaultKeys: [Key]
  /// Whether it keeps its meaning while a panel is open.
  let worksUnderOverlay: Bool
  /// Whether it acts on the marked titles while there are any. Other actions keep to the selected one.
  let takesSeveral: Bool
  let applies: Condition
  /// What to say when it does not apply.
  let refusal: Refusal
  let run: Body

  init(
    _ name: String, _ meaning: String, label: String? = nil, keys: [Key], worksUnderOverlay: Bool = false,
    takesSeveral: Bool = false, when applies: Condition? = nil, otherwise refusal: Refusal? = nil, run: Body? = nil
  ) {
    self.name = name
    self.meaning = meaning
    self.label = label ?? name
    defaultKeys = keys
    self.worksUnderOverlay = worksUnderOverlay
    self.takesSeveral = takesSeveral
    self.applies = applies ?? { _, _ in run != nil }
    self.refusal = refusal ?? { _, _ in nil }
    self.run = run ?? { _, _ in }
  }

  static let all: [Action] = ActionGroup.all.flatMap(\.actions)

  /// For an action that makes sense for one title only.
  static func oneIsPicked(_ state: AppState, _ picks: [Pick]) -> Bool { picks.count == 1 }

  static func == (left: Action, right: Action) -> Bool { left === right }

  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// The actions under one heading of the help.
struct ActionGroup: Sendable {
  let heading: String
  let actions: [Action]

  static let all: [ActionGroup] = [.tabs, .moving, .finding, .keeping, .watching, .lists, .marking, .playing, .app]
}
