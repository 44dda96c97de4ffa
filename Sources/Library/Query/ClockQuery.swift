/// The time of the last write of any record. Details and pictures do not move it.
package struct ClockQuery: LibraryQuery {
  package init() {}

  package var answerWithoutStore: Int { 0 }

  package func read(from store: Store) throws -> Int { try store.latestCheckpoint().time }
}
