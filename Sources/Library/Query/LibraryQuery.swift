/// A question for the library, with the type of its answer.
package protocol LibraryQuery: Hashable, Sendable {
  associatedtype Answer: Sendable

  /// The answer before anything was ever saved, when there is no file to read.
  var answerWithoutStore: Answer { get }
  /// Whether its answer depends on the user's files. No other query is asked again when those change.
  var readsShelf: Bool { get }

  func read(from store: Store) throws -> Answer
}

extension LibraryQuery {
  package var readsShelf: Bool { false }
}
