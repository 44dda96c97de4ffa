/// The parts of a viewing that the user has set here, and that no file may correct.
package struct EditedParts: OptionSet, Hashable, Sendable {
  package static let day: EditedParts = .init(rawValue: 1)
  package static let rating: EditedParts = .init(rawValue: 2)
  package static let note: EditedParts = .init(rawValue: 4)
  /// Its episode's id follows from its numbers, and did not come from its witness.
  package static let episode: EditedParts = .init(rawValue: 8)

  package let rawValue: Int

  package init(rawValue: Int) { self.rawValue = rawValue }
}
