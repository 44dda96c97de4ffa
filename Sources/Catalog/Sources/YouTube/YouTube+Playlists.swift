import Platform

/// Playlists: whole from the Data API, or their first entries from the feed that needs no key.
extension YouTube {
  func playlist(_ id: String, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> SourceBatch {
    let query: WebAddress.Query = [
      ("part", "snippet,contentDetails,status"), ("playlistId", id), ("maxResults", "50"), ("pageToken", token),
    ]
    let entries: Endpoint<SourceBatch> = try list("playlistItems", query, caching: .inMemory(minutes: 30)) {
      [site] row in
      let snippet: JSON = row["snippet"]
      // Private and deleted entries have no owner. The snippet's own channel and date are the playlist's.
      guard let owner = snippet["videoOwnerChannelTitle"].text,
        var video = Self.video(snippet["resourceId"]["videoId"], snippet: snippet, site: site)
      else { return nil }
      video.byline = owner
      video.date = row["contentDetails"]["videoPublishedAt"].day
      video.year = video.date?.year
      return video
    }
    let naming: Endpoint<String> = try endpoint(
      "playlists", [("part", "snippet"), ("id", id)], caching: .onDisk(hours: 24)
    ) {
      $0["items"].list.first?["snippet"]["title"].text
    }
    async let title: String? = token == nil ? try? fetch.withOwnHistory()(naming) : nil
    var batch: SourceBatch = try await fetch(entries)
    batch.heading = await title
    return batch
  }

  /// The token is a playlist's place in `ids`, a colon, and that playlist's own token.
  func playlists(_ ids: [String], from token: String?, using fetch: Fetcher) async throws(CatalogError) -> SourceBatch {
    let parts: [Substring] = token?.split(separator: ":", maxSplits: 1) ?? []
    let place: Int = parts.first.flatMap { Int($0) } ?? 0
    guard let id = ids[safe: place] else { return SourceBatch(items: []) }
    let following: String? = if place + 1 < ids.count { "\(place + 1):" } else { nil }
    do {
      let batch: SourceBatch = try await batch(of: .playlist(id), from: parts[safe: 1].map(String.init), using: fetch)
      return SourceBatch(
        items: batch.items, next: batch.next.map { "\(place):\($0)" } ?? following, remark: batch.remark)
    } catch {
      // A missing playlist is reported by its own row on Home, and should not hide the others here.
      guard [.unknownPlaylist, .noFeed].contains(error.reason), ids.count > 1 else { throw error }
      return SourceBatch(items: [], next: following)
    }
  }

  func feed(_ id: String) -> Endpoint<SourceBatch> {
    Endpoint(
      service: service, url: site.feed(ofPlaylist: id), caching: .inMemory(minutes: 30),
      diagnose: { $0.status == 404 ? .noFeed : nil },
      decode: { [site] (body: Bytes) throws(CatalogError.Reason) -> SourceBatch in
        try YouTubeFeed.batch(from: body, site: site)
      })
  }
}
