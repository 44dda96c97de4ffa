/// Someone who supplies items. Each source's folder declares its own.
package struct Service: Hashable, Sendable {
  /// At most `calls` requests in any `seconds`.
  struct Pace: Hashable, Sendable {
    let calls: Int
    let seconds: Double
  }

  package let name: String
  /// The credit that its terms ask for.
  package var credit: String = ""
  /// Where its keys are given out, if it has any.
  package var keyPage: String?
  var pace: Pace?
}
