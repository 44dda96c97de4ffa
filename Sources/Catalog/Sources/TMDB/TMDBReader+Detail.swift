import Platform

extension TMDBReader {
  func detail(_ json: JSON, kind: Kind) -> Detail? {
    guard let item = item(json, kind: kind) else { return nil }
    var detail = Detail(item)
    let directors: [JSON] = json["credits"]["crew"].list.filter { $0["job"].string == "Director" }
    let makerRows: [JSON] = if kind == .tv { json["created_by"].list } else { directors }
    let makers: [Item] = makerRows.compactMap(personItem)
    detail.makers = makers.map(\.name)
    detail.item.byline = detail.makers.joined(separator: ", ").nonEmpty
    if let imdbID = json["imdb_id"].imdbID(kind) ?? json["external_ids"]["imdb_id"].imdbID(kind) {
      detail.item.aliases = [imdbID]
    }
    detail.tagline = json["tagline"].text
    detail.language = json["original_language"].text
    if audience.languageCode != "en" {
      detail.englishGenres = json["genres"].list.compactMap { $0["id"].integer.flatMap { TMDBGenres.names[$0] } }
    }
    detail.minutes = json["runtime"].minutes ?? json["episode_run_time"].list.first?.minutes ?? latestLength(json)
    detail.trailer = trailer(among: json["videos"]["results"].list)
    detail.availability = availability(json["watch/providers"]["results"])
    let players: [JSON] = json["aggregate_credits"]["cast"].array ?? json["credits"]["cast"].list
    detail.cast = (players.prefix(30).compactMap(personItem) + makers).uniqued(by: \.id)
    detail.similar = items(json["recommendations"]["results"], kind: kind).uniqued(by: \.id)
    detail.parts = seasons(json["seasons"], show: item.id.key)
    let collection: JSON = json["belongs_to_collection"]
    if let id = collection["id"].key, let name = collection["name"].text {
      detail.collection = FilmCollection(id: id, name: name)
    }
    detail.nextEpisode = nextEpisode(json["next_episode_to_air"])
    if kind == .tv {
      detail.hasEnded = ["Ended", "Canceled"].contains(json["status"].string)
      detail.episodeStamp = episodeStamp(json)
    }
    let releases: [JSON] = local(json["release_dates"])?["release_dates"].list ?? []
    func firstRelease(type: Int) -> Day? {
      releases.filter { $0["type"].integer == type }.compactMap { $0["release_date"].day }.min()
    }
    // The wide release, or else the limited one, as in Upcoming.
    detail.cinemaDate = firstRelease(type: 3) ?? firstRelease(type: 2)
    detail.digitalDate = firstRelease(type: 4)
    detail.ageRating =
      releases.lazy.compactMap { $0["certification"].text }.first ?? local(json["content_ratings"])?["rating"].text
    return detail
  }

  /// Specials are season 0, and go last.
  private func seasons(_ rows: JSON, show: String) -> [Item] {
    let all: [Item] = rows.list.compactMap { seasonItem($0, show: show) }
    return all.filter { $0.id.seasonNumber != 0 } + all.filter { $0.id.seasonNumber == 0 }
  }

  private func nextEpisode(_ row: JSON) -> NextEpisode? {
    guard let date = row["air_date"].day else { return nil }
    let number: String = NextEpisode.number(
      season: row["season_number"].integer, episode: row["episode_number"].integer)
    return NextEpisode(date: date, number: number, name: row["name"].text)
  }

  /// Nil if the latest episode is a finale, which is often twice as long as the rest.
  private func latestLength(_ show: JSON) -> Int? {
    let latest: JSON = show["last_episode_to_air"]
    guard latest["episode_type"].string != "finale", show["status"].string != "Ended" else { return nil }
    return latest["runtime"].minutes
  }

  /// The names of episodes come in the user's language, so that is part of it.
  private func episodeStamp(_ show: JSON) -> String {
    let counts: [JSON] = show["seasons"].list.flatMap { [$0["season_number"], $0["episode_count"]] }
    let facts: [JSON] = [show["last_episode_to_air"]["id"], show["next_episode_to_air"]["id"], show["status"]]
    let text: String = (counts + facts).map(\.source).joined(separator: " ") + audience.language
    return String(text.stableHash, radix: 36)
  }

  /// The row for the user's region.
  private func local(_ part: JSON) -> JSON? {
    part["results"].list.first { $0["iso_3166_1"].string == audience.region }
  }

  /// A trailer beats a teaser, an official one any other, and then the user's language beats English.
  private func trailer(among videos: [JSON]) -> Item? {
    func rank(_ video: JSON) -> [Int] {
      let language: String? = video["iso_639_1"].string
      let merits: [Bool] = [
        video["type"].string == "Trailer",
        video["official"].flag == true,
        language == audience.languageCode,
        language == "en",
        video["iso_3166_1"].string == audience.region,
        video["name"].text?.contains("Official") == true,
      ]
      return merits.map { $0 ? 1 : 0 } + [video["size"].integer ?? 0]
    }
    let candidates: [JSON] = videos.filter {
      $0["site"].string == "YouTube" && ["Trailer", "Teaser"].contains($0["type"].string) && $0["key"].key != nil
    }
    guard let best = candidates.max(by: { rank($0).lexicographicallyPrecedes(rank($1)) }) else { return nil }
    return YouTubeSite(keys: keys).video(best["key"].key, name: best["name"].text ?? "Trailer")
  }

  private func availability(_ countries: JSON) -> Availability? {
    guard countries.isObject else { return nil }
    func names(_ offers: String...) -> [String] {
      offers.flatMap { countries[audience.region][$0].list }.compactMap { $0["provider_name"].text }
        .uniqued(by: StreamingService.key)
    }
    var availability = Availability(region: audience.region)
    availability.stream = names("flatrate", "free", "ads")
    availability.rent = names("rent")
    availability.buy = names("buy")
    return availability
  }
}
