import Platform

extension TMDB {
  /// TMDB refuses a request with more parts appended.
  private static let mostSeasonsARequest: Int = 20

  func episodes(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> EpisodeGuide? {
    let show: Detail = try await detail(of: id, using: fetch)
    var waiting: ArraySlice<Int> = show.parts.compactMap(TMDBReader.seasonNumber).sorted()[...]
    var size: Int = Self.mostSeasonsARequest
    var episodes: [Episode] = []
    while !waiting.isEmpty {
      let seasons = Array(waiting.prefix(size))
      do {
        episodes += try await fetch(endpoint(forSeasons: seasons, of: show.item.id))
        waiting = waiting.dropFirst(seasons.count)
      } catch {
        // Each episode comes with its crew and guests, so twenty long seasons can pass the limit of a reply.
        guard error.reason == .tooLarge, seasons.count > 1 else { throw error }
        size = seasons.count / 2
      }
    }
    return EpisodeGuide(episodes, of: show)
  }

  private func endpoint(forSeasons seasons: [Int], of show: ItemID) throws(CatalogError) -> Endpoint<[Episode]> {
    let parts: [String] = seasons.map { "season/\($0)" }
    return try endpoint("/tv/\(show.key)", [("append_to_response", parts.joined(separator: ","))]) { [reader] json in
      guard json["id"].exists else { return nil }
      return zip(seasons, parts).flatMap { season, part in
        json[part]["episodes"].list.compactMap { reader.episode($0, season: season, show: show.key) }
      }
    }
  }
}
