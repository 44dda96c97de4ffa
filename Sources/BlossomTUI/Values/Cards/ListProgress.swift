import Library

/// How much of a list has come.
enum ListProgress: Equatable {
  case unstarted, loading
  /// There is more to fetch when the selection comes near it.
  case partial
  case complete
  case failed(String, canRetry: Bool)

  var hasFailed: Bool {
    if case .failed = self { true } else { false }
  }
}

extension ListProgress {
  /// For a list that comes whole from the library.
  init(failure: StoreError?, isRead: Bool, isReading: Bool) {
    if let failure {
      self = .failed(failure.description, canRetry: true)
    } else if isRead {
      self = .complete
    } else if isReading {
      self = .loading
    } else {
      self = .unstarted
    }
  }
}
