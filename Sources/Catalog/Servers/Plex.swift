import Platform

/// A Plex Media Server.
struct Plex: MediaServer {
  private static let idsInRequest: Int = 50
  /// The agents of older libraries, whose one id is in `guid`.
  private static let oldAgents: [String: String] = [
    "com.plexapp.agents.imdb": "imdb", "com.plexapp.agents.themoviedb": "tmdb", "com.plexapp.agents.thetvdb": "tvdb",
  ]

  let account: ServerAccount
  let link: ServerLink

  func survey() async throws(ServerError) -> ServerSurvey {
    let listed: [JSON] = try await container("/library/sections")["Directory"].list
    let sections: [ServerSection] = listed.compactMap { section in
      // A library with no agent holds home videos.
      guard let id = section["key"].key, let type = section["type"].string, ["movie", "show"].contains(type),
        section["agent"].string?.hasSuffix(".agents.none") != true
      else { return nil }
      return ServerSection(id: id, hasShows: type == "show")
    }
    let others: [String] = listed.compactMap { $0["key"].key }.filter { !sections.map(\.id).contains($0) }
    return ServerSurvey(sections: sections, keepsMarkOnStart: false, sectionsLeftOut: others)
  }

  func page(of section: ServerSection, _ order: ServerOrder, from start: Int, count: Int) async throws(ServerError)
    -> ServerPage<ServerItem>
  {
    var query: WebAddress.Query = [("type", section.hasShows ? "4" : "1"), ("includeGuids", "1")]
    switch order {
    case .all: break
    case .watched: query += [("viewCount%3E", "1")]
    case .newest: query += [("sort", "addedAt:desc")]
    case .lastPlayed: query += [("sort", "lastViewedAt:desc")]
    }
    let path = "/library/sections/\(WebAddress.escape(section.id))/all"
    return try await page(path, query, from: start, count: count, reading: Self.item)
  }

  func items(withIDs ids: [String]) async throws(ServerError) -> [ServerItem] {
    try await rows(withIDs: ids).compactMap(Self.item)
  }

  /// A listing has every part.
  func completing(_ item: ServerItem) -> ServerItem { item }

  func shows(withIDs ids: [String]) async throws(ServerError) -> [String: ServerTitle] {
    var shows: [String: ServerTitle] = [:]
    for row in try await rows(withIDs: ids) {
      if let id = row["ratingKey"].key { shows[id] = Self.title(row) }
    }
    return shows
  }

  func history(from start: Int, count: Int) async throws(ServerError) -> ServerPage<ServerPlay>? {
    let query: WebAddress.Query = [("sort", "viewedAt:desc"), ("accountID", account.user)]
    do {
      return try await page("/status/sessions/history/all", query, from: start, count: count, reading: play)
    } catch {
      // Some servers refuse it to all but their owner.
      guard [.status(401), .status(403)].contains(error.reason) else { throw error }
      return nil
    }
  }

  func parts(ofItem id: String) -> [ServerItem.Part] { [] }

  func begin(_ report: PlayingReport) async throws(ServerError) -> String {
    let session = String(UInt64.random(in: 0 ... .max), radix: 36)
    try await send(report, session: session)
    return session
  }

  func send(_ report: PlayingReport, session: String) async throws(ServerError) {
    let query: WebAddress.Query = [
      ("ratingKey", report.itemID), ("key", "/library/metadata/" + report.itemID), ("state", report.state.rawValue),
      ("time", String(Int(report.position * 1000))), ("duration", String(Int(report.length * 1000))),
    ]
    var request: Request = request("/:/timeline", query)
    request.body = ""
    request.headers["X-Plex-Session-Identifier"] = session
    try await link.response(to: request, from: account)
  }

  func request(forStream stream: String) -> Request { request(stream) }

  /// Only Plex's own site can take a device's token back.
  func signOut() {}

  func request(_ path: String, _ query: WebAddress.Query = []) -> Request {
    var request = Request(url: WebAddress.make(account.url, path, query))
    request.headers = [
      "Accept": "application/json", "X-Plex-Product": "Blossom", "X-Plex-Version": Product.version,
      "X-Plex-Client-Identifier": link.device, "X-Plex-Device-Name": Environment.hostName,
    ]
    request.headers["X-Plex-Token"] = account.token.nonEmpty
    return request
  }

  func container(_ path: String, _ query: WebAddress.Query = []) async throws(ServerError) -> JSON {
    let json: JSON = try await link.json(request(path, query), from: account)
    guard json["MediaContainer"].isObject else { throw ServerError(.unreadable, from: account) }
    return json["MediaContainer"]
  }

  private func page<Row>(
    _ path: String, _ query: WebAddress.Query, from start: Int, count: Int, reading read: (JSON) -> Row?
  ) async throws(ServerError) -> ServerPage<Row> {
    let paging: WebAddress.Query = [
      ("X-Plex-Container-Start", String(start)), ("X-Plex-Container-Size", String(count)),
    ]
    let json: JSON = try await container(path, query + paging)
    let rows: [JSON] = json["Metadata"].list
    return ServerPage(rows: rows.compactMap(read), size: rows.count, total: json["totalSize"].integer)
  }

  private func rows(withIDs ids: [String], inSteps step: Int = idsInRequest) async throws(ServerError) -> [JSON] {
    var found: [JSON] = []
    for start in stride(from: 0, to: ids.count, by: step) {
      let some = Array(ids[start...].prefix(step))
      do {
        let path: String = "/library/metadata/" + some.map(WebAddress.escape).joined(separator: ",")
        found += try await container(path, [("includeGuids", "1")])["Metadata"].list
      } catch {
        guard error.reason == .notFound else { throw error }
        // One that has been deleted may spoil the answer for the rest.
        if some.count > 1 { found += try await rows(withIDs: some, inSteps: 1) }
      }
    }
    return found
  }

  /// The owner is sent everyone's rows by a server that ignores the filter.
  private func play(_ row: JSON) -> ServerPlay? {
    guard row["accountID"].key == account.user, let ended = Date(playedAt: row["viewedAt"].number),
      let item = Self.item(row, id: row["ratingKey"].key ?? "")
    else { return nil }
    // A server that is set up anew gives the same keys out again.
    let key = "\(row["historyKey"].text?.fileName ?? item.id) \(Int(ended.timeIntervalSince1970))"
    return ServerPlay(key: key, ended: ended, section: row["librarySectionID"].key, item: item)
  }

  private static func title(_ row: JSON) -> ServerTitle {
    var title = ServerTitle(name: row["title"].text ?? "")
    title.year = row["year"].year ?? row["originallyAvailableAt"].day?.year
    for guid in (row["Guid"].list.map { $0["id"] } + [row["guid"]]).compactMap(\.text) {
      let parts: [Substring] = guid.split(separator: "://", maxSplits: 1)
      guard parts.count == 2, case let site = oldAgents[String(parts[0])] ?? String(parts[0]),
        oldAgents.values.contains(site)
      else { continue }
      title.ids[site] = title.ids[site] ?? ItemID.validKey(String(parts[1].prefix { $0 != "?" }))
    }
    return title
  }

  private static func item(_ row: JSON) -> ServerItem? { row["ratingKey"].key.flatMap { item(row, id: $0) } }

  private static func item(_ row: JSON, id: String) -> ServerItem? {
    guard let type = row["type"].string, ["movie", "episode"].contains(type) else { return nil }
    var item = ServerItem(id: id, title: title(row))
    if type == "episode" {
      item.title = ServerTitle(name: row["grandparentTitle"].text ?? "")
      item.episode = ServerItem.Episode(
        showID: row["grandparentRatingKey"].key ?? ItemID.validKey(row["grandparentKey"].text?.fileName),
        season: row["parentIndex"].episodeNumber, numbers: [row["index"].episodeNumber].compactMap(\.self),
        name: row["title"].text, aired: row["originallyAvailableAt"].day)
    }
    // A version whose file is missing stays listed until the server's trash is emptied.
    let parts: [JSON] = row["Media"].list.first { !$0["deletedAt"].exists }?["Part"].list ?? []
    item.files = parts.enumerated().compactMap { index, part in
      // Anything but a path would lead the token to another host.
      guard let stream = part["key"].text, stream.hasPrefix("/") else { return nil }
      return ServerItem.File(
        path: part["file"].text ?? stream, size: max(0, part["size"].integer ?? 0), stream: stream,
        part: parts.count > 1 ? index + 1 : nil)
    }
    let finishes: Int = max(0, row["viewCount"].integer ?? 0)
    item.seconds = row["duration"].seconds(from: 1000)
    item.finishes = finishes
    item.isWatched = finishes > 0
    item.lastPlayed = Date(playedAt: row["lastViewedAt"].number)
    item.position = row["viewOffset"].seconds(from: 1000) ?? 0
    return item
  }
}
