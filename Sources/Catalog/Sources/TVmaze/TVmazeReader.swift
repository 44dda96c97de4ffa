import Platform

/// Turns TVmaze's rows into items.
enum TVmazeReader {
  struct Airing: Sendable {
    let show: Item
    let episode: NextEpisode
    /// TVmaze's measure of popularity, 0 to 100.
    let weight: Int
  }

  static func show(_ row: JSON) -> Item? {
    guard var show = item(row, kind: .tv, key: row["id"].key, name: row["name"].text, date: row["premiered"].day) else {
      return nil
    }
    show.genres = row["genres"].texts
    // To TVmaze these two are types of show, and not genres.
    if let type = row["type"].string, ["Animation", "Documentary"].contains(type) { show.genres.append(type) }
    show.aliases = row["externals"]["imdb"].imdbID(.tv).map { [$0] } ?? []
    return show
  }

  /// Nil for the news, talk and sport that fill the schedule every day.
  static func airing(_ row: JSON) -> Airing? {
    let json: JSON = row["show"].or(row["_embedded"]["show"])
    guard !["News", "Talk Show", "Sports"].contains(json["type"].string), let show = show(json),
      let episode = nextEpisode(row)
    else { return nil }
    return Airing(show: show, episode: episode, weight: json["weight"].integer ?? 0)
  }

  static func detail(_ json: JSON) -> Detail? {
    guard let show = show(json) else { return nil }
    let parts: JSON = json["_embedded"]
    var detail = Detail(show)
    detail.minutes = json["averageRuntime"].minutes ?? json["runtime"].minutes
    let creators: [JSON] = parts["crew"].list.filter { $0["type"].string == "Creator" }.map { $0["person"] }
    detail.makers = creators.compactMap { $0["name"].text }
    detail.item.byline = detail.makers.joined(separator: ", ").nonEmpty
    detail.nextEpisode = nextEpisode(parts["nextepisode"])
    detail.hasEnded = json["status"].string == "Ended"
    detail.episodeStamp = json["updated"].key
    let actors: [Item] = parts["cast"].list.prefix(30).compactMap { row in
      var actor: Item? = person(row["person"])
      actor?.byline = row["character"]["name"].text
      return actor
    }
    detail.cast = (actors + creators.compactMap(person)).uniqued(by: \.id)
    detail.parts = parts["seasons"].list.compactMap { row in
      guard let number = row["number"].integer else { return nil }
      var season: Item? = item(
        row, kind: .season, key: "\(show.id.key)-\(number)", name: "Season \(number)", date: row["premiereDate"].day)
      season?.note = row["episodeOrder"].integer.map { counted($0, "episode") }
      return season
    }
    return detail
  }

  static func person(_ row: JSON) -> Item? {
    item(row, kind: .person, key: row["id"].key, name: row["name"].text, date: nil)
  }

  /// Picks one season out of all of a show's episodes.
  static func season(_ episodes: JSON, id: ItemID) -> Detail? {
    guard let rows = episodes.array, let number = id.seasonNumber else { return nil }
    var detail = Detail(Item(id: id, name: "Season \(number)"))
    detail.parts = rows.filter { $0["season"].integer == number }.compactMap { row in
      var episode: Item? = item(
        row, kind: .episode, key: row["id"].key, name: row["name"].text, date: row["airdate"].day)
      episode?.note = NextEpisode.number(season: number, episode: row["number"].integer)
      return episode
    }
    return detail
  }

  static func episode(_ row: JSON) -> Episode? {
    guard let key = row["id"].key, let season = row["season"].integer else { return nil }
    var episode = Episode(id: ItemID(.tvmaze, .episode, key).description, season: season, number: row["number"].integer)
    episode.name = row["name"].text ?? ""
    episode.date = row["airdate"].day
    episode.airs = broadcastMoment(row)
    episode.minutes = row["runtime"].minutes
    episode.overview = HTMLText.plain(row["summary"].prose)
    episode.still = row["image"]["medium"].picture(aspect: Picture.screenAspect)
    return episode
  }

  /// Nil where the day alone is the better guide.
  private static func broadcastMoment(_ row: JSON) -> Date? {
    // With no time of day, the stamp is only noon in GMT.
    guard row["airtime"].text != nil, let date = row["airdate"].day, let stampDay = row["airstamp"].day else {
      return nil
    }
    // The user's own day can't be worked out for a moment before 1970.
    guard stampDay.year >= 1970, abs(date.days(until: stampDay)) <= 2 else { return nil }
    return row["airstamp"].text.flatMap { try? Date($0, strategy: .iso8601) }
  }

  private static func nextEpisode(_ row: JSON) -> NextEpisode? {
    let number: String = NextEpisode.number(season: row["season"].integer, episode: row["number"].integer)
    return row["airdate"].day.map { NextEpisode(date: $0, number: number, name: row["name"].text) }
  }

  private static func item(_ row: JSON, kind: Kind, key: String?, name: String?, date: Day?) -> Item? {
    guard var item = Item(.tvmaze, kind, key: key, name: name, date: date) else { return nil }
    item.overview = HTMLText.plain(row["summary"].prose)
    item.rating = row["rating"]["average"].rating
    item.url = row["url"].address
    let aspect: Double = if kind == .episode { Picture.screenAspect } else { Picture.posterAspect }
    item.picture = row["image"]["medium"].picture(aspect: aspect)
    return item
  }
}
