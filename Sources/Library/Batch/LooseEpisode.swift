import Catalog

/// What a file says of episodes that only a service can place. Those with a row wait until it has been matched.
package struct LooseEpisode: Equatable, Sendable {
  package enum Clue: Equatable, Sendable {
    /// The episode's own id, as IMDb's ratings give it. If no service knows that, it is reported as skipped.
    case imdbID(String)
    /// A row that was written as the film `standIn`, but may be the episode `name` of `show`, as `Dark: Secrets` is.
    case showAndName(show: String, name: String, standIn: ItemID)
    /// It was written as an episode of the row `show`, but may be a film that is named after that show.
    case perhapsFilm(EpisodeReference, show: ItemID)
    /// The file gives only the last episode that was watched of the row `show`. The earlier ones get an unknown day.
    case allBefore(EpisodeReference, show: ItemID)
    /// The file says that a whole season of the row `show` was watched.
    case season(Int, show: ItemID)
    /// It was written as an episode of the row `show`, but its name may begin with the rest of a spin-off's.
    case perhapsSpinOff(EpisodeReference, show: ItemID)
  }

  package let clue: Clue
  /// As the file calls it, for the report.
  package let name: String
  /// For `imdbID`, and for each episode of `allBefore` and `season`. The other clues have theirs in their rows.
  package var viewing: ImportedViewing
  package var file: String?
  package var place: ImportReport.Place

  package init(
    clue: Clue, name: String, viewing: ImportedViewing = .init(), file: String? = nil, place: ImportReport.Place
  ) {
    self.clue = clue
    self.name = name
    self.viewing = viewing
    self.file = file
    self.place = place
  }
}
