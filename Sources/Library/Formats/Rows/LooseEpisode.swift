import Catalog

/// What a file says of episodes that only a service can place. Those with a row wait until it has been matched.
struct LooseEpisode: Equatable, Sendable {
  enum Clue: Equatable, Sendable {
    /// The episode's own id, as IMDb's ratings give it. If no service knows that, it is reported as skipped.
    case imdbID(String)
    /// A row that was written as the film `standIn`, but may be the episode `name` of `show`, as `Dark: Secrets` is.
    case showAndName(show: String, name: String, standIn: ItemID)
    /// It was written as an episode of the row `show`, but may be a film that is named after that show.
    case perhapsFilm(EpisodeReference, show: ItemID)
    /// The file gives only the last episode that was watched of the row `show`. The earlier ones get an unknown day.
    case allBefore(EpisodeReference, show: ItemID)
  }

  let clue: Clue
  /// As the file calls it, for the report.
  let name: String
  /// For `imdbID`. The other clues have theirs in their rows.
  var viewing: ImportedViewing = .init()
  var file: String?
  var place: ImportReport.Place
}
