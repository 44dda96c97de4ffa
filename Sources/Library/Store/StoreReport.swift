/// What a check found in a store that is whole.
package struct StoreReport: Equatable, Sendable {
  package var items: Int
  package var schemaVersion: Int
  /// Its path.
  package var latestBackup: String?
}
