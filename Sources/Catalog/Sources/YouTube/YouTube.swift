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

  var site: YouTubeSite { YouTubeSite(keys: keys) }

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

  func batch(of listing: Listing, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> SourceBatch {
    switch listing {
    case .playlist(let id) where hasKey: try await playlist(id, from: token, using: fetch)
    case .playlist(let id): try await fetch(feed(id))
    case .playlists(let ids): try await playlists(ids, from: token, using: fetch)
    case .videos(let ids): try await videos(ids, from: token.flatMap(Int.init) ?? 0, using: fetch)
    case .search(let text, _, _): try await fetch(search(text, count: 50, token: token, caching: .onDisk(hours: 12)))
    default: SourceBatch(items: [])
    }
  }

  func knows(_ id: ItemID) -> Bool { id.source == .youtube && hasKey }

  func detail(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> Detail {
    Detail(try found(await videos([id.key], from: 0, using: fetch).items.first))
  }

  /// It asks for a chart, since a key has only 100 searches a day.
  func check(using fetch: Fetcher) async throws(CatalogError) {
    let query: WebAddress.Query = [("part", "id"), ("chart", "mostPopular"), ("maxResults", "1")]
    _ = try await fetch(endpoint("videos", query, caching: .inMemory(minutes: 0)) { $0["items"].array?.count })
  }

  /// A key has 100 searches a day, so the answer is kept for as long as YouTube's terms allow.
  func trailer(for title: Item, using fetch: Fetcher) async -> Trailer {
    let text: String = "\(title.name) trailer"
    let results: String = site.results(for: text)
    do {
      let batch: SourceBatch = try await fetch(search(text, count: 1, token: nil, caching: .onDisk(hours: 30 * 24)))
      guard let video = batch.items.first else { return .results(url: results, failure: nil) }
      return .video(video)
    } catch {
      if error.reason == .keyMissing { return .results(url: results, failure: nil) }
      return .results(url: results, failure: error)
    }
  }

  private func search(_ text: String, count: Int, token: String?, caching: CachePolicy) throws(CatalogError)
    -> Endpoint<SourceBatch>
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

  private func videos(_ ids: [String], from start: Int, using fetch: Fetcher) async throws(CatalogError) -> SourceBatch
  {
    let some: [String] = Array(ids.dropFirst(start).prefix(50))
    let end: Int = start + some.count
    guard hasKey else {
      let videos: [Item] = some.compactMap { site.video($0, name: "Video \($0)") }
      return SourceBatch(items: videos, next: end, isLast: end >= ids.count, remark: "names need a YouTube key")
    }
    let query: WebAddress.Query = [("part", "snippet"), ("id", some.joined(separator: ","))]
    let endpoint: Endpoint<SourceBatch> = try list("videos", query, caching: .onDisk(hours: 6)) { [site] in
      Self.video($0["id"], snippet: $0["snippet"], site: site)
    }
    return SourceBatch(items: try await fetch(endpoint).items, next: end, isLast: end >= ids.count)
  }
}
