import Platform

/// Builds requests to the Data API, and reads its rows and its errors.
extension YouTube {
  static func video(_ id: JSON, snippet: JSON, site: YouTubeSite) -> Item? {
    let thumbnail: String? = snippet["thumbnails"]["medium"]["url"].address
    guard
      var video = site.video(
        id.key, name: snippet["title"].text, date: snippet["publishedAt"].day, thumbnail: thumbnail)
    else { return nil }
    video.byline = snippet["channelTitle"].text
    video.overview = snippet["description"].prose
    return video
  }

  func list(
    _ call: String, _ query: WebAddress.Query, caching: CachePolicy, read: @escaping @Sendable (JSON) -> Item?
  ) throws(CatalogError) -> Endpoint<SourceBatch> {
    try endpoint(call, query, caching: caching) { json in
      json["items"].array.map { SourceBatch(items: $0.compactMap(read), next: json["nextPageToken"].text) }
    }
  }

  func endpoint<Value>(
    _ call: String, _ query: WebAddress.Query, caching: CachePolicy, read: @escaping @Sendable (JSON) -> Value?
  ) throws(CatalogError) -> Endpoint<Value> {
    let key: String = try keys.require(.youtubeAPIKey)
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
