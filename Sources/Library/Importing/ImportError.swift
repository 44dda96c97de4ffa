/// Why an import did not run to its end. `description` names the cause and the fix.
package enum ImportError: Error, Equatable, CustomStringConvertible {
  /// The task was cancelled before any row was saved.
  case interrupted
  /// No row was saved.
  case store(StoreError)
  /// Every row was saved, and then the store failed or the task was cancelled.
  case unfinished(StoreError?)

  package var description: String {
    switch self {
    case .interrupted: "The import was stopped. No row was imported."
    case .store(let error): "\(error) No row was imported."
    case .unfinished(let error):
      "Every row is saved, but matching stopped\(Self.cause(error)). It goes on while Blossom is open and online."
    }
  }

  /// A store's own sentence would say that nothing was changed.
  private static func cause(_ error: StoreError?) -> String {
    switch error?.reason {
    case nil: ""
    case .full: " because the disk is full"
    case .busy: " because another program is holding Downloads"
    default: " because Downloads could not be written. Run blossom doctor to see why"
    }
  }
}
