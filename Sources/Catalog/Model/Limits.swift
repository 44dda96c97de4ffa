/// Past these, input is refused.
package enum Limits {
  package static let replyBytes: Int = 8 << 20
  /// Room for about 3,000 episodes, each with its crew and guests.
  package static let seasonBytes: Int = 16 << 20
  package static let pictureBytes: Int = 16 << 20
  package static let settingsBytes: Int = 1 << 20
  package static let jsonDepth: Int = 64
  package static let queryLength: Int = 256
  /// One character can carry any number of marks, so the bytes of a query are bounded too.
  package static let queryBytes: Int = 8 * queryLength
}
