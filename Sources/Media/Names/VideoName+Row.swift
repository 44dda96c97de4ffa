import Catalog
import Library
import Platform

extension VideoName {
  /// Its film or show, as the importer's matcher takes one. Nil if it is neither, or has no name and no id.
  package var row: ImportRow? {
    guard kind == .movie || kind == .episode else { return nil }
    let own: Catalog.Kind = if kind == .movie { .movie } else { .tv }
    let known: [ItemID?] = [
      ids["tmdb"].flatMap { ItemID(tmdbNumber: $0, kind: own) },
      ids["imdb"].flatMap { ItemID(imported: $0, kind: own) },
    ]
    guard let item = Item(importedName: name ?? "", year: year, kind: own, ids: known.compactMap(\.self)) else {
      return nil
    }
    guard own == .tv, let tvdb = ids["tvdb"].flatMap({ TitleID(written: "tvdb:tv:" + $0) }) else {
      return ImportRow(video: item, ids: [])
    }
    return ImportRow(video: item, ids: [tvdb])
  }
}
