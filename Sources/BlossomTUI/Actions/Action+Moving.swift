import Terminal

extension ActionGroup {
  static let moving: ActionGroup = .init(heading: "Moving", actions: Action.moves + [.open, .back])
}

extension Action {
  static let left: Action = .init("left", "move left", keys: [.left, "h"])
  static let down: Action = .init("down", "move down", keys: [.down, "j"])
  static let up: Action = .init("up", "move up", keys: [.up, "k"])
  static let right: Action = .init("right", "move right", keys: [.right, "l"])
  static let pageUp: Action = .init("pageUp", "a screen back", keys: [.pageUp])
  static let pageDown: Action = .init("pageDown", "a screen on", keys: [.pageDown])
  static let first: Action = .init("first", "go to the start", keys: [.home, "g"])
  static let last: Action = .init("last", "go to the end", keys: [.end, "G"])

  static let open: Action = .init(
    "open", "open", keys: [.enter], when: oneIsPicked,
    run: { state, picks in state.context.open(picks.first) })

  static let back: Action = .init(
    "back", "go back", keys: [.escape, .backspace],
    run: { state, _ in state.navigation.goBack() })

  fileprivate static let moves: [Action] = [.left, .down, .up, .right, .pageUp, .pageDown, .first, .last]

  var isMove: Bool { Self.moves.contains(self) }

  /// The move that an arrow key or a notch of the wheel points to.
  static func move(towards arrow: Key) -> Action {
    switch arrow {
    case .up: .up
    case .down: .down
    case .left: .left
    default: .right
    }
  }
}
