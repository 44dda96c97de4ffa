import Catalog
import Library
import Platform

extension VideoName {
  /// Its film or show, as the importer's matcher takes one. Nil if it is neither, or has no name and no id.
  package var row: ImportRow? {
    guard kind == .movie || kind == .episode else { return nil }
    return ImportRow(videoNamed: name ?? "", year: year, kind: kind == .movie ? .movie : .tv, ids: ids)
  }
}

extension ImportRow {
  /// `ids` are by `tmdb`, `imdb` and `tvdb`. Nil if there is no name and no id.
  init?(videoNamed name: String, year: Int?, kind: Kind, ids: [String: String]) {
    let known: [ItemID?] = [
      ids["tmdb"].flatMap { ItemID(tmdbNumber: $0, kind: kind) },
      ids["imdb"].flatMap { ItemID(imported: $0, kind: kind) },
    ]
    guard let item = Item(importedName: name, year: year, kind: kind, ids: known.compactMap(\.self)) else { return nil }
    let tvdb: TitleID? = if kind == .tv { ids["tvdb"].flatMap { TitleID(written: "tvdb:tv:" + $0) } } else { nil }
    self.init(video: item, ids: [tvdb].compactMap(\.self))
  }
}
