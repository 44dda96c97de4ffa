/// What an option or a command takes.
struct Parameter: Sendable {
  /// How many words a command takes for it.
  enum Count {
    case one, atMostOne, atLeastOne, any

    var isOptional: Bool { allows(0) }

    func allows(_ count: Int) -> Bool {
      switch self {
      case .one: count == 1
      case .atMostOne: count <= 1
      case .atLeastOne: count >= 1
      case .any: true
      }
    }
  }

  let placeholder: String
  /// What completions offer.
  var choices: [String] = []
  /// Whether only `choices` are allowed.
  var isClosed: Bool = false
  var count: Count = .one
  /// Whether some words are a value of it, which tells them from the words of a name before them.
  var fits: (@Sendable (String) -> Bool)?
  /// Whether the user's lists are among what completions offer.
  var takesOwnLists: Bool = false

  static let file: Parameter = .init(placeholder: "FILE")
  static let id: Parameter = .init(placeholder: "TITLE")
  static let ids: Parameter = .init(placeholder: "TITLE…", count: .atLeastOne)

  static func oneOf(_ choices: [String]) -> Parameter {
    Parameter(
      placeholder: choices.joined(separator: "|"), choices: choices, isClosed: true, fits: { choices.contains($0) })
  }

  var usage: String { count.isOptional ? "[\(placeholder)]" : placeholder }

  var isTitle: Bool { placeholder.contains("TITLE") }

  var isFile: Bool { ["FILE", "FOLDER", "PATH"].contains(where: placeholder.contains) }
}
