/// Someone who supplies items. Each source's folder declares its own, once.
package final class Service: Hashable, Sendable {
  /// At most `calls` requests in any `seconds`.
  struct Pace: Sendable {
    let calls: Int
    let seconds: Double
  }

  package let name: String
  /// The name where there is little room.
  package let shortName: String
  /// The credit that its terms ask for.
  package let credit: String
  /// Whether its items are part of the program. Such a service needs no network, and stands in for the others.
  package let isBuiltIn: Bool
  /// Where its keys are given out, if it has any.
  package let keyPage: String?
  let kinds: [Kind]
  let pace: Pace?
  /// The least time between requests that no user is waiting for.
  let backgroundSpacing: Duration

  init(
    name: String, shortName: String? = nil, credit: String = "", isBuiltIn: Bool = false, keyPage: String? = nil,
    kinds: [Kind] = [], pace: Pace? = nil, backgroundSpacing: Duration = .zero
  ) {
    self.name = name
    self.shortName = shortName ?? name
    self.credit = credit
    self.isBuiltIn = isBuiltIn
    self.keyPage = keyPage
    self.kinds = kinds
    self.pace = pace
    self.backgroundSpacing = backgroundSpacing
  }

  package static func == (left: Service, right: Service) -> Bool { left.name == right.name }

  package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}
