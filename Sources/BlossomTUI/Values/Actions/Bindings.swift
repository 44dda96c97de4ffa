import Settings
import Terminal

/// Which key does what, after the user's changes.
struct Bindings: Sendable {
  private var keys: [Action: [Key]] = Dictionary(uniqueKeysWithValues: Action.all.map { ($0, $0.defaultKeys) })
  /// The user's own commands, in the order of the file.
  let commands: [Action]

  init(_ config: Config) {
    commands = config.commands.map { Action($0.name, takesSeveral: true, for: .requestCommand($0)) }
    for binding in config.bindings {
      guard let action = Action.all.first(where: { $0.name == binding.action }) else { continue }
      bind(action, to: binding.keys)
    }
    for (action, command) in zip(commands, config.commands) {
      bind(action, to: command.keys)
    }
  }

  /// For the help and the palette. Empty if there are no commands.
  var commandGroups: [ActionGroup] {
    guard !commands.isEmpty else { return [] }
    return [ActionGroup(heading: "Your Commands", actions: commands)]
  }

  func action(for key: Key) -> Action? {
    // There is always a way out.
    if key == .control("c") { return .quit }
    return keys.first { $0.value.contains(key) }?.key
  }

  func keys(for action: Action) -> [Key] { keys[action] ?? [] }

  /// The action's main key, for a hint. Empty if it has none.
  subscript(action: Action) -> String { keys[action]?.first?.symbol ?? "" }

  /// Replaces the action's keys, and takes them away from any other action.
  private mutating func bind(_ action: Action, to chosen: [Key]) {
    keys = keys.mapValues { $0.filter { !chosen.contains($0) } }
    keys[action] = chosen
  }
}

/// What the manuals say of one action.
package struct KeyReference: Sendable {
  /// As `bindings` calls it.
  package let name: String
  package let meaning: String
  /// The names of its default keys.
  package let keys: [String]

  package static var all: [KeyReference] {
    Action.all.map {
      KeyReference(name: $0.name, meaning: $0.meaning, keys: $0.defaultKeys.map(\.name))
    }
  }
}
