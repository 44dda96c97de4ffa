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

  static let file: Parameter = .init(placeholder: "FILE")
  static let id: Parameter = .init(placeholder: "ID")
  static let ids: Parameter = .init(placeholder: "ID…", count: .atLeastOne)

  static func oneOf(_ choices: [String]) -> Parameter {
    Parameter(placeholder: choices.joined(separator: "|"), choices: choices, isClosed: true)
  }

  var usage: String { count.isOptional ? "[\(placeholder)]" : placeholder }

  var isFile: Bool { ["FILE", "FOLDER", "PATH"].contains(where: placeholder.contains) }
}
