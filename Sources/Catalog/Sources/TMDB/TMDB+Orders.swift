import Platform

/// TMDB's episode groups.
extension TMDB {
  /// By TMDB's number for each.
  private static let orderKinds: [Int: String] = [
    1: "air date", 2: "absolute", 3: "DVD", 4: "digital", 5: "story arc", 6: "production", 7: "TV",
  ]

  func orders(of show: ItemID, using fetch: Fetcher) async throws(CatalogError) -> [EpisodeOrder]? {
    let own: ItemID = if show.source == .tmdb { show } else { try await detail(of: show, using: fetch).item.id }
    return try await fetch(
      endpoint("/tv/\(own.key)", [("append_to_response", "episode_groups")]) { json in
        guard json["id"].exists else { return nil }
        return json["episode_groups"]["results"].list.compactMap(Self.order)
      })
  }

  func order(withID id: String, using fetch: Fetcher) async throws(CatalogError) -> EpisodeOrder? {
    let key: String = try found(ItemID.validKey(id))
    return try await fetch(endpoint("/tv/episode_group/\(key)", [], Self.order))
  }

  private static func order(_ json: JSON) -> EpisodeOrder? {
    guard let id = json["id"].key else { return nil }
    func inOrder(_ rows: JSON) -> [JSON] { rows.list.sorted { $0["order"].integer ?? 0 < $1["order"].integer ?? 0 } }
    let groups: [JSON] = inOrder(json["groups"]).filter { group in
      group["episodes"].list.contains { $0["season_number"].integer != 0 }
    }
    let seasons: [[String]] = groups.map { group in
      inOrder(group["episodes"]).compactMap { $0["id"].key }.map { ItemID(.tmdb, .episode, $0).description }
    }
    return EpisodeOrder(
      id: id, name: json["name"].text ?? id, kind: json["type"].integer.flatMap { orderKinds[$0] },
      episodeCount: max(0, json["episode_count"].integer ?? 0), seasons: seasons)
  }
}
