/// The numbers that the user's ratings can be.
package enum RatingScale {
  package static let range: ClosedRange<Int> = 1...10
  static let leastLiked: Int = 7
  static let mostDisliked: Int = 4

  package static func clamped(_ value: Int) -> Int { value.clamped(range.lowerBound, range.upperBound) }
}
