import Platform

/// Turns TMDB's rows into items.
struct TMDBReader: Sendable {
  /// TMDB calls the same fields differently for movies and for shows.
  private struct FieldNames {
    static let movie: FieldNames = .init(name: "title", originalName: "original_title", date: "release_date")
    static let show: FieldNames = .init(name: "name", originalName: "original_name", date: "first_air_date")

    let name: String
    let originalName: String
    let date: String
  }

  private static let posterWidths: [Int] = [92, 154, 185, 342, 500, 780]
  private static let backdropWidths: [Int] = [300, 780, 1280]

  let keys: Keys
  let audience: Audience

  func items(_ rows: JSON, kind: Kind) -> [Item] { rows.list.compactMap { item($0, kind: kind) } }

  func item(_ row: JSON, kind: Kind) -> Item? {
    let fields: FieldNames = if kind == .tv { .show } else { .movie }
    let original: String? = row[fields.originalName].text
    let name: String? = row[fields.name].text ?? original
    let date: Day? = row[fields.date].day
    guard var item = Item(.tmdb, kind, key: row["id"].key, name: name, date: date) else { return nil }
    if original != name || isUnreadable(item.name, in: row["original_language"].string) { item.originalName = original }
    item.overview = row["overview"].prose
    if row["vote_count"].integer != 0 { item.rating = row["vote_average"].rating }
    item.genres =
      row["genre_ids"].list.compactMap { $0.integer.flatMap { TMDBGenres.names[$0] } }
      + row["genres"].list.compactMap { $0["name"].text }
    // Mapping makes a copy without spare capacity, which would add up over thousands of items.
    item.genres = item.genres.uniqued { $0 }.map { $0 }
    item.url = "https://www.themoviedb.org/\(kind.rawValue)/\(item.id.key)"
    item.picture = poster(row["poster_path"])
    item.largePicture = picture(row["backdrop_path"], widths: Self.backdropWidths, aspect: Picture.screenAspect)
    return item
  }

  func person(_ json: JSON) -> Detail? {
    guard var item = personItem(json) else { return nil }
    item.overview = json["biography"].prose
    item.byline = json["known_for_department"].text
    let credits: [JSON] = json["combined_credits"]["cast"].list + json["combined_credits"]["crew"].list
    var detail = Detail(item)
    let bestKnownFirst: [JSON] = credits.sorted { $0["vote_count"].integer ?? 0 > $1["vote_count"].integer ?? 0 }
    let titles: [Item] = bestKnownFirst.compactMap { credit in
      let isShow: Bool = credit["media_type"].string == "tv" || !credit["title"].exists
      let kind: Kind = if isShow { .tv } else { .movie }
      return self.item(credit, kind: kind)
    }
    detail.parts = titles.uniqued(by: \.id)
    return detail
  }

  func personItem(_ row: JSON) -> Item? {
    guard var person = Item(.tmdb, .person, key: row["id"].key, name: row["name"].text) else { return nil }
    person.byline = row["character"].text ?? row["roles"].list.first?["character"].text ?? row["job"].text
    person.url = "https://www.themoviedb.org/person/\(person.id.key)"
    person.picture = picture(row["profile_path"], widths: [45, 185], aspect: Picture.posterAspect)
    return person
  }

  func seasonItem(_ row: JSON, show: String) -> Item? {
    guard let number = row["season_number"].integer,
      var season = Item(
        .tmdb, .season, key: "\(show)-\(number)", name: row["name"].text ?? "Season \(number)",
        date: row["air_date"].day)
    else { return nil }
    season.overview = row["overview"].prose
    season.note = row["episode_count"].integer.map { counted($0, "episode") }
    season.url = "https://www.themoviedb.org/tv/\(show)/season/\(number)"
    season.picture = poster(row["poster_path"])
    return season
  }

  func season(_ json: JSON, id: ItemID) -> Detail? {
    guard let season = seasonItem(json, show: id.showKey) else { return nil }
    var detail = Detail(season)
    detail.parts = json["episodes"].list.compactMap { row in
      guard let number = row["episode_number"].integer,
        var episode = Item(
          .tmdb, .episode, key: "\(id.key)-\(number)", name: row["name"].text, date: row["air_date"].day)
      else { return nil }
      episode.overview = row["overview"].prose
      episode.rating = row["vote_average"].rating
      episode.note = NextEpisode.number(season: row["season_number"].integer, episode: number)
      episode.url = season.url.map { "\($0)/episode/\(number)" }
      episode.picture = still(row["still_path"])
      return episode
    }
    return detail
  }

  func episodes(in json: JSON, season: Int, show: String) -> [Episode]? {
    json["episodes"].array?.compactMap { episode($0, season: season, show: show) }
  }

  func episode(_ row: JSON, season: Int, show: String) -> Episode? {
    guard let number = row["episode_number"].integer else { return nil }
    let id = ItemID(.tmdb, .episode, row["id"].key ?? "\(show)-\(season)-\(number)")
    var episode = Episode(id: id.description, season: season, number: number)
    episode.name = row["name"].text ?? ""
    episode.date = row["air_date"].day
    episode.minutes = row["runtime"].minutes
    episode.overview = row["overview"].prose
    episode.still = still(row["still_path"])
    return episode
  }

  /// A title that nobody has translated comes in its own script. One in Latin letters is often left so on purpose.
  private func isUnreadable(_ name: String, in language: String?) -> Bool {
    guard audience.languageCode != "en", language != audience.languageCode else { return false }
    let lastLatinLetter: Unicode.Scalar = "\u{2FF}"
    return name.folded.unicodeScalars.contains { $0 > lastLatinLetter && $0.properties.isAlphabetic }
  }

  private func still(_ path: JSON) -> Picture? { picture(path, widths: [92, 185, 300], aspect: Picture.screenAspect) }

  private func poster(_ path: JSON) -> Picture? {
    picture(path, widths: Self.posterWidths, aspect: Picture.posterAspect)
  }

  private func picture(_ path: JSON, widths: [Int], aspect: Double) -> Picture? {
    guard let path = path.text, path.hasPrefix("/") else { return nil }
    return Picture("\(keys[.tmdbImageURL])/w{w}\(path)", widths: widths, aspect: aspect)
  }
}
