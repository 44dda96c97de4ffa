import Platform

extension Service {
  package static let iTunes: Service = .init(
    name: "iTunes",
    credit: "Song previews provided courtesy of iTunes.",
    idSource: .itunes,
    kinds: [.song],
    // It allows 20 requests a minute.
    backgroundSpacing: .seconds(3)
  )
}

extension Keys.Address {
  package static let itunesBaseURL: Keys.Address = .init(
    rawValue: "itunesBaseURL", standard: "https://itunes.apple.com")
}

/// Songs from Apple's Search API and chart feed. Neither pages, so each list is one batch of 100.
struct ITunes: CatalogSource {
  let keys: Keys
  let audience: Audience

  var service: Service { .iTunes }
  var addresses: [Keys.Address] { [.itunesBaseURL] }

  func heading(for listing: Listing) -> String? {
    switch listing {
    case .songs: "Top Songs"
    case .search(_, .song, _): "Results"
    default: nil
    }
  }

  func batch(of listing: Listing, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> SourceBatch {
    guard case .search(let text, _, _) = listing else {
      let chart: Endpoint<[Item]> = endpoint("/\(audience.region.lowercased())/rss/topsongs/limit=100/json", []) {
        guard $0["feed"].exists else { return nil }
        return $0["feed"]["entry"].list.compactMap(Self.chartSong)
      }
      return SourceBatch(items: try await fetch(chart))
    }
    let query: WebAddress.Query = [("term", text), ("media", "music"), ("entity", "song"), ("limit", "100")]
    return SourceBatch(items: try await fetch(songs("/search", query)))
  }

  func knows(_ id: ItemID) -> Bool { id.source == .itunes }

  func detail(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> Detail {
    Detail(try found(await fetch(songs("/lookup", [("id", id.key)])).first))
  }

  private func songs(_ path: String, _ query: WebAddress.Query) -> Endpoint<[Item]> {
    endpoint(path, query + [("country", audience.region)]) { $0["results"].array?.compactMap(Self.song) }
  }

  private func endpoint(
    _ path: String, _ query: WebAddress.Query, read: @escaping @Sendable (JSON) -> [Item]?
  ) -> Endpoint<[Item]> {
    let url: String = WebAddress.make(keys[.itunesBaseURL], path, query)
    var endpoint = Endpoint<[Item]>(service, url, caching: .inMemory(minutes: 60), read: read)
    // Apple reports too many calls as 403.
    endpoint.diagnose = { $0.status == 403 ? .rateLimited : nil }
    return endpoint
  }

  private static func song(_ row: JSON) -> Item? {
    guard
      var song = Item(
        .itunes, .song, key: row["trackId"].key, name: row["trackName"].text, date: row["releaseDate"].day)
    else { return nil }
    song.byline = row["artistName"].text
    song.note = row["collectionName"].text
    song.genres = row["primaryGenreName"].texts
    song.url = row["trackViewUrl"].address
    song.mediaURL = row["previewUrl"].address
    song.picture = row["artworkUrl100"].address.map(cover)
    return song
  }

  private static func chartSong(_ entry: JSON) -> Item? {
    let key: String? = entry["id"]["attributes"]["im:id"].key
    guard
      var song = Item(
        .itunes, .song, key: key, name: entry["im:name"]["label"].text, date: entry["im:releaseDate"]["label"].day)
    else { return nil }
    func link(_ relation: String) -> String? {
      entry["link"].list.first { $0["attributes"]["rel"].string == relation }?["attributes"]["href"].address
    }
    song.byline = entry["im:artist"]["label"].text
    song.note = entry["im:collection"]["im:name"]["label"].text
    song.genres = entry["category"]["attributes"]["label"].texts
    song.url = link("alternate")
    song.mediaURL = link("enclosure")
    song.picture = entry["im:image"].list.last?["label"].address.map(cover)
    return song
  }

  /// Other sizes are undocumented, so the address as given is the fallback.
  private static func cover(_ url: String) -> Picture {
    Picture(Files.folder(of: url) + "/{w}x{h}bb.jpg", widths: [300, 600], aspect: 1, fallback: url)
  }
}
