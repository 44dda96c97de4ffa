import Platform

extension Service {
  package static let youTube: Service = .init(
    name: "YouTube",
    credit: "Videos come from YouTube, under its terms: https://www.youtube.com/t/terms",
    keyPage: "https://console.cloud.google.com/apis/library/youtube.googleapis.com",
    idSource: .youtube,
    kinds: [.video],
    backgroundSpacing: .seconds(1)
  )
}

extension Keys.Secret {
  package static let youtubeAPIKey: Keys.Secret = .init(
    rawValue: "youtubeAPIKey",
    variable: "YOUTUBE_API_KEY",
    service: .youTube,
    purpose: "searching videos, and whole playlists",
    address: .youtubeSearchURL
  )
}

extension Keys.Address {
  package static let youtubeSearchURL: Keys.Address = .init(
    rawValue: "youtubeSearchURL", standard: "https://www.googleapis.com/youtube/v3/search")
  package static let youtubeBaseURL: Keys.Address = .init(
    rawValue: "youtubeBaseURL", standard: "https://www.youtube.com")
}

/// Videos from YouTube's Data API, or without a key from its public feeds.
struct YouTube: CatalogSource {
  let keys: Keys
  let audience: Audience

  var service: Service { .youTube }
  var secret: Keys.Secret? { .youtubeAPIKey }
  var addresses: [Keys.Address] { [.youtubeSearchURL, .youtubeBaseURL] }

  private var site: YouTubeSite { YouTubeSite(keys: keys) }

  private var hasKey: Bool { keys.secrets[.youtubeAPIKey] != nil }

  func heading(for listing: Listing) -> String? {
    switch listing {
    case .playlist: "Playlist"
    case .playlists: "Your Playlists"
    case .videos: "Videos"
    case .search(_, .video, _): "Results"
    default: nil
    }
  }

  func batch(of listing: Listing, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> Batch {
    switch listing {
    case .playlist(let id) where hasKey: try await playlist(id, from: token, using: fetch)
    case .playlist(let id): try await fetch(feed(id))
    case .playlists(let ids): try await playlists(ids, from: token, using: fetch)
    case .videos(let ids): try await videos(ids, from: token.flatMap(Int.init) ?? 0, using: fetch)
    case .search(let text, _, _): try await fetch(search(text, count: 50, token: token, caching: .onDisk(hours: 12)))
    default: Batch(items: [])
    }
  }

  func knows(_ id: ItemID) -> Bool { id.source == .youtube && hasKey }

  func detail(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> Detail {
    Detail(try found(await videos([id.key], from: 0, using: fetch).items.first))
  }

  /// Not a search, of which a key has so few.
  func check(using fetch: Fetcher) async throws(CatalogError) {
    let query: WebAddress.Query = [("part", "id"), ("chart", "mostPopular"), ("maxResults", "1")]
    _ = try await fetch(endpoint("videos", query, caching: .inMemory(minutes: 0)) { $0["items"].array?.count })
  }

  /// A key has 100 searches a day, so the answer is kept for as long as YouTube's terms allow.
  func trailer(for title: Item, using fetch: Fetcher) async -> Trailer {
    let text: String = "\(title.name) trailer"
    let results: String = site.results(for: text)
    do {
      let batch: Batch = try await fetch(search(text, count: 1, token: nil, caching: .onDisk(hours: 30 * 24)))
      guard let video = batch.items.first else { return .results(url: results, failure: nil) }
      return .video(video)
    } catch {
      if error.reason == .keyMissing { return .results(url: results, failure: nil) }
      return .results(url: results, failure: error)
    }
  }

  private func search(_ text: String, count: Int, token: String?, caching: CachePolicy) throws(CatalogError)
    -> Endpoint<Batch>
  {
    let query: WebAddress.Query = [
      ("part", "snippet"), ("type", "video"), ("q", text), ("maxResults", String(count)), ("pageToken", token),
      ("regionCode", audience.region),
    ]
    return try list("search", query, caching: caching) { [site] row in
      guard var video = Self.video(row["id"]["videoId"], snippet: row["snippet"], site: site) else { return nil }
      // Only search escapes its text.
      video.name = HTMLText.decodingEntities(video.name).singleLine
      video.byline = video.byline.map { HTMLText.decodingEntities($0).singleLine }
      video.overview = HTMLText.decodingEntities(video.overview).paragraphs
      return video
    }
  }

  private func playlist(_ id: String, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> Batch {
    let query: WebAddress.Query = [
      ("part", "snippet,contentDetails,status"), ("playlistId", id), ("maxResults", "50"), ("pageToken", token),
    ]
    let entries: Endpoint<Batch> = try list("playlistItems", query, caching: .inMemory(minutes: 30)) { [site] row in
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
    var batch: Batch = try await fetch(entries)
    batch.heading = await title
    return batch
  }

  /// The token is a playlist's place in `ids`, a colon, and that playlist's own token.
  private func playlists(_ ids: [String], from token: String?, using fetch: Fetcher) async throws(CatalogError) -> Batch
  {
    let parts: [Substring] = token?.split(separator: ":", maxSplits: 1) ?? []
    let place: Int = parts.first.flatMap { Int($0) } ?? 0
    guard let id = ids[safe: place] else { return Batch(items: []) }
    let following: String? = if place + 1 < ids.count { "\(place + 1):" } else { nil }
    do {
      let batch: Batch = try await batch(of: .playlist(id), from: parts[safe: 1].map(String.init), using: fetch)
      return Batch(items: batch.items, next: batch.next.map { "\(place):\($0)" } ?? following, remark: batch.remark)
    } catch {
      // Its row on Home reports it, and it should not hide the others here.
      guard [.unknownPlaylist, .noFeed].contains(error.reason), ids.count > 1 else { throw error }
      return Batch(items: [], next: following)
    }
  }

  private func videos(_ ids: [String], from start: Int, using fetch: Fetcher) async throws(CatalogError) -> Batch {
    let some: [String] = Array(ids.dropFirst(start).prefix(50))
    let end: Int = start + some.count
    guard hasKey else {
      let videos: [Item] = some.compactMap { site.video($0, name: "Video \($0)") }
      return Batch(items: videos, next: end, isLast: end >= ids.count, remark: "names need a YouTube key")
    }
    let query: WebAddress.Query = [("part", "snippet"), ("id", some.joined(separator: ","))]
    let endpoint: Endpoint<Batch> = try list("videos", query, caching: .onDisk(hours: 6)) { [site] in
      Self.video($0["id"], snippet: $0["snippet"], site: site)
    }
    return Batch(items: try await fetch(endpoint).items, next: end, isLast: end >= ids.count)
  }

  private func feed(_ id: String) -> Endpoint<Batch> {
    Endpoint(
      service: service, url: site.feed(ofPlaylist: id), caching: .inMemory(minutes: 30),
      diagnose: { $0.status == 404 ? .noFeed : nil },
      decode: { [site] (body: Bytes) throws(CatalogError.Reason) -> Batch in
        try YouTubeFeed.batch(from: body, site: site)
      })
  }

  private static func video(_ id: JSON, snippet: JSON, site: YouTubeSite) -> Item? {
    let thumbnail: String? = snippet["thumbnails"]["medium"]["url"].address
    guard
      var video = site.video(
        id.key, name: snippet["title"].text, date: snippet["publishedAt"].day, thumbnail: thumbnail)
    else { return nil }
    video.byline = snippet["channelTitle"].text
    video.overview = snippet["description"].prose
    return video
  }

  private func list(
    _ call: String, _ query: WebAddress.Query, caching: CachePolicy, read: @escaping @Sendable (JSON) -> Item?
  ) throws(CatalogError) -> Endpoint<Batch> {
    try endpoint(call, query, caching: caching) { json in
      json["items"].array.map { Batch(items: $0.compactMap(read), next: json["nextPageToken"].text) }
    }
  }

  private func endpoint<Value>(
    _ call: String, _ query: WebAddress.Query, caching: CachePolicy, read: @escaping @Sendable (JSON) -> Value?
  ) throws(CatalogError) -> Endpoint<Value> {
    guard let key = keys.secrets[.youtubeAPIKey] else { throw CatalogError(.keyMissing, service) }
    let search: String = keys[.youtubeSearchURL]
    let base: String = if search.hasSuffix("/search") { Files.folder(of: search) } else { search }
    var endpoint = Endpoint<Value>(
      service, WebAddress.make(base, "/" + call, query), caching: caching, read: read)
    endpoint.credential = .query(name: "key", secret: key)
    endpoint.diagnose = Self.diagnose
    return endpoint
  }

  private static func diagnose(_ response: Response) -> CatalogError.Reason? {
    guard let error = (try? JSON(parsing: response.body))?["error"] else { return nil }
    let reasons = Set<String>((error["errors"].list + error["details"].list).compactMap { $0["reason"].string })
    if !reasons.isDisjoint(with: ["API_KEY_INVALID", "keyInvalid", "keyExpired"]) { return .keyRejected }
    if !reasons.isDisjoint(with: ["quotaExceeded", "dailyLimitExceeded"]) { return .quotaSpent }
    if response.status == 429 && error["message"].string?.contains("per day") == true { return .quotaSpent }
    if !reasons.isDisjoint(with: ["playlistNotFound", "playlistItemsNotAccessible"]) { return .unknownPlaylist }
    if !reasons.isDisjoint(with: ["accessNotConfigured", "forbidden"]) { return .keyNotAllowed }
    return nil
  }
}
