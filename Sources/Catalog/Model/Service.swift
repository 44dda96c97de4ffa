/// Someone who supplies items. Each source's folder declares its own, once.
package final class Service: Hashable, Sendable {
  /// At most `calls` requests in any `seconds`.
  struct Pace: Sendable {
    let calls: Int
    let seconds: Double
  }

  package let name: String
  /// The credit that its terms ask for.
  package let credit: String
  /// Where its keys are given out, if it has any.
  package let keyPage: String?
  let pace: Pace?

  init(name: String, credit: String = "", keyPage: String? = nil, pace: Pace? = nil) {
    (self.name, self.credit, self.keyPage, self.pace) = (name, credit, keyPage, pace)
  }

  package static func == (left: Service, right: Service) -> Bool { left.name == right.name }

  package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}
