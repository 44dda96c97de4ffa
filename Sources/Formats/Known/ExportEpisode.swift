import Catalog
import Library
import Platform

/// An episode as a service's export names it.
struct ExportEpisode {
  var reference: EpisodeReference
  private(set) var name: String?
  /// What store 2 took it to be, if that may differ.
  var former: EpisodeReference?

  /// An id is empty, or zero, where the export lacks it. TMDB's comes first, since it takes no request to find.
  init(_ numbers: EpisodeReference, name: String = "", tmdb: String = "", tvdb: String = "", imdb: String = "") {
    reference = numbers
    self.name = String(name.unicodeScalars.prefix(150)).nonEmpty
    guard numbers.id == nil else { return }
    if let number = ExportTitle.number(tmdb) {
      reference.id = ItemID(.tmdb, .episode, number).description
    } else if let number = ExportTitle.number(tvdb) {
      reference.id = ForeignEpisodeID(.tvdb, number)?.description
    } else if let id = ItemID(imported: imdb, kind: .tv), id.source == .imdb {
      reference.id = ForeignEpisodeID(.imdb, id.key)?.description
    }
  }
}
