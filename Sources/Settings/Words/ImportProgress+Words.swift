import Library

extension ImportProgress {
  /// What is being done, and how much of it is.
  package var step: (name: String, done: Int, total: Int) {
    switch self {
    case .writing(let done, let total): ("Importing", done, total)
    case .matching(let done, let total): ("Every row is in. Matching", done, total)
    case .placing(let done, let total): ("Finding episodes", done, total)
    case .fetchingEpisodes(let done, let total): ("Fetching the shows' episodes", done, total)
    }
  }
}
