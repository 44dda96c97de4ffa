import Platform

/// A record's id, which is the same on every machine.
package struct RecordID: Hashable, Comparable, Sendable {
  let number: Int

  init(_ number: Int) { self.number = number }

  /// The id that follows from some content, so that two libraries which learn the same thing make the same record.
  init(for content: String) {
    // Similar texts have similar hashes, so the generator is used to scatter them.
    var generator = SeededGenerator(seed: content.stableHash)
    number = Int(truncatingIfNeeded: generator.next())
  }

  package init?(base36: String) {
    guard let bits = UInt(base36, radix: 36) else { return nil }
    number = Int(bitPattern: bits)
  }

  /// The number as short text, for use in other ids.
  package var base36: String { String(UInt(bitPattern: number), radix: 36) }

  package static func < (left: RecordID, right: RecordID) -> Bool { left.number < right.number }

  /// A simulation sets this, so that it draws the same ids each time it is run.
  @TaskLocal static var generator: Locked<SeededGenerator>?

  static func random() -> RecordID {
    RecordID(generator?.withLock { Int.random(in: .min ... .max, using: &$0) } ?? Int.random(in: .min ... .max))
  }
}
