/// Notes of one sort, of which only the first few are worth reading.
package struct CappedNotes: Equatable, Sendable {
  private static let limit: Int = 10

  private var first: [String] = []
  private var count: Int = 0

  package init() {}

  package mutating func add(_ note: @autoclosure () -> String) {
    count += 1
    if count <= Self.limit { first.append(note()) }
  }

  /// `rest` words the number of those that are left out.
  package func lines(rest: (Int) -> String) -> [String] {
    guard count > Self.limit else { return first }
    return first + [rest(count - Self.limit)]
  }
}
