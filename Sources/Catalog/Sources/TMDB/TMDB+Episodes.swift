extension TMDB {
  /// TMDB refuses a request with more parts appended.
  private static let mostSeasonsARequest: Int = 20

  func episodes(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> EpisodeGuide? {
    let show: Detail = try await detail(of: id, using: fetch)
    let fetchSeasons: Fetcher = fetch.withOwnHistory()
    let numbers: [Int] = show.parts.compactMap(\.id.seasonNumber).uniqued(by: \.self).sorted()
    var seasons: [Int: [Episode]] = try await appendedSeasons(numbers, of: show.item.id, using: fetchSeasons)
    // A part that could not be appended is left out of the reply without a word.
    for number in numbers where seasons[number] == nil {
      do { seasons[number] = try await fetchSeasons.ifFound(endpoint(forSeason: number, of: show.item.id)) } catch {
        guard error.reason == .tooLarge else { throw error }
      }
    }
    let matchesDetails: Bool = seasons.count == numbers.count && !fetchSeasons.hasOlderAnswers(than: fetch)
    return EpisodeGuide(numbers.flatMap { seasons[$0] ?? [] }, of: show, matchesDetails: matchesDetails)
  }

  private func appendedSeasons(_ numbers: [Int], of show: ItemID, using fetch: Fetcher) async throws(CatalogError)
    -> [Int: [Episode]]
  {
    var waiting: ArraySlice<Int> = numbers[...]
    var size: Int = Self.mostSeasonsARequest
    var seasons: [Int: [Episode]] = [:]
    while !waiting.isEmpty {
      let batch = Array(waiting.prefix(size))
      do {
        let answered: [Int: [Episode]] = try await fetch(endpoint(forSeasons: batch, of: show))
        seasons.merge(answered) { earlier, _ in earlier }
        waiting = waiting.dropFirst(batch.count)
      } catch {
        // Each episode comes with its crew and guests, so twenty long seasons can pass the limit of a reply.
        guard error.reason == .tooLarge else { throw error }
        if batch.count == 1 { waiting = waiting.dropFirst() }
        size = max(1, batch.count / 2)
      }
    }
    return seasons
  }

  private func endpoint(forSeasons numbers: [Int], of show: ItemID) throws(CatalogError) -> Endpoint<[Int: [Episode]]> {
    let parts: [String] = numbers.map { "season/\($0)" }
    return try endpoint("/tv/\(show.key)", [("append_to_response", parts.joined(separator: ","))]) { [reader] json in
      guard json["id"].exists else { return nil }
      var seasons: [Int: [Episode]] = [:]
      for (number, part) in zip(numbers, parts) {
        seasons[number] = reader.episodes(in: json[part], season: number, show: show.key)
      }
      return seasons
    }
  }

  private func endpoint(forSeason number: Int, of show: ItemID) throws(CatalogError) -> Endpoint<[Episode]> {
    var request: Endpoint<[Episode]> = try endpoint("/tv/\(show.key)/season/\(number)") { [reader] json in
      reader.episodes(in: json, season: number, show: show.key)
    }
    request.sizeLimit = Limits.seasonBytes
    return request
  }
}
