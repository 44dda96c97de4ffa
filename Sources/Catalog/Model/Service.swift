/// Someone who supplies items. Each source's folder declares its own, once.
package final class Service: Hashable, Sendable {
  /// At most `calls` requests in any `seconds`.
  struct RateLimit: Sendable {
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
  /// The ids that it gives out.
  let idSource: ItemID.Source?
  /// The kinds of item that it has.
  let kinds: [Kind]
  let rateLimit: RateLimit?
  /// The least time between requests that no user is waiting for.
  let backgroundSpacing: Duration

  init(
    name: String, shortName: String? = nil, credit: String = "", isBuiltIn: Bool = false, keyPage: String? = nil,
    idSource: ItemID.Source? = nil, kinds: [Kind] = [], rateLimit: RateLimit? = nil, backgroundSpacing: Duration = .zero
  ) {
    self.name = name
    self.shortName = shortName ?? name
    self.credit = credit
    self.isBuiltIn = isBuiltIn
    self.keyPage = keyPage
    self.idSource = idSource
    self.kinds = kinds
    self.rateLimit = rateLimit
    self.backgroundSpacing = backgroundSpacing
  }

  package static func == (left: Service, right: Service) -> Bool { left.name == right.name }

  package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}
