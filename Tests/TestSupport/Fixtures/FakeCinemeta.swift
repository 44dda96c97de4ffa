import Platform

/// Catalogues of 100 films, 25 a page.
struct FakeCinemeta {
  let call: Call

  func reply(to path: [String]) -> Reply? {
    guard let last = path.last, last.hasSuffix(".json") else { return nil }
    let name = last.dropLast(".json".count)
    if path.first == "meta" {
      let film = InventedTitle(imdbID: String(name)).flatMap { $0.kind == .movie ? meta($0) : nil }
      return Reply(200, #"{"meta":\#(film ?? #"{"id":"\#(name)","type":"movie"}"#)}"#)
    }
    let options = Call.parameters(in: name)
    if let text = options["search"] {
      return Reply(200, #"{"metas":\#(InventedTitle.search(.movie, for: text).prefix(20).json { "{\(brief($0))}" })}"#)
    }
    let skip = options["skip"].flatMap { Int($0) } ?? 0
    let films = InventedTitle.list(call.path.contains("imdbRating") ? 2 : 1, of: .movie, 0..<100).dropFirst(skip)
    return Reply(200, #"{"metas":\#(films.prefix(25).json(meta)),"hasMore":\#(films.count > 25)}"#)
  }

  private func brief(_ film: InventedTitle) -> String {
    """
    "id":"\(film.imdbID)","type":"movie","name":"\(film.name)","releaseInfo":"\(film.date.year)",
    "poster":"\(call.origin)/pictures/poster-movie-\(film.id)/img",
    "background":"\(call.origin)/pictures/wide-movie-\(film.id)/img"
    """
  }

  private func meta(_ film: InventedTitle) -> String {
    """
    {\(brief(film)),"imdb_id":"\(film.imdbID)","moviedb_id":\(film.id),"description":"\(film.overview)",
    "imdbRating":"\(film.rating)","runtime":"112 min","released":"\(film.date)T00:00:00.000Z","genres":["Drama","Sci-Fi"],
    "director":["Copper Player"],"cast":["Amber Player","Brisk Player"],"trailers":[{"source":"video000000"}]}
    """
  }
}
