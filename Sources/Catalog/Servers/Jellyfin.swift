import Platform

/// Jellyfin 10.9 and later.
struct Jellyfin: MediaServer {
  private static let ticksInSecond: Double = 10_000_000
  private static let idsInRequest: Int = 50
  /// One file holds no more episodes than this. A longer range is a misread name.
  private static let longestRun: Int = 20

  let account: ServerAccount
  let link: ServerLink

  func survey() async throws(ServerError) -> ServerSurvey {
    let version: String = try await information().version
    let major: Int = Int(version.prefix { $0 != "." }) ?? 0
    return ServerSurvey(sections: [ServerSection(id: "all", hasShows: true)], keepsMarkOnStart: major > 10)
  }

  func information() async throws(ServerError) -> (name: String, version: String) {
    let json: JSON = try await link.json(request("/System/Info/Public"), from: account)
    guard json["Id"].exists, let version = json["Version"].text else { throw ServerError(.unreadable, from: account) }
    return (json["ServerName"].text ?? "", version)
  }

  func page(of section: ServerSection, _ order: ServerOrder, from start: Int, count: Int) async throws(ServerError)
    -> ServerPage<ServerItem>
  {
    var query: WebAddress.Query = [
      ("includeItemTypes", "Movie,Episode"), ("excludeLocationTypes", "Virtual"), ("collapseBoxSetItems", "false"),
      ("startIndex", String(start)), ("limit", String(count)),
    ]
    switch order {
    case .all: query += [("sortBy", "DateCreated,SortName")]
    case .watched: query += [("sortBy", "DateCreated,SortName"), ("isPlayed", "true")]
    case .newest: query += [("sortBy", "DateCreated,SortName"), ("sortOrder", "Descending")]
    case .lastPlayed: query += [("sortBy", "DatePlayed,SortName"), ("sortOrder", "Descending")]
    }
    let (rows, total) = try await list(query)
    return ServerPage(rows: rows.compactMap(Self.item), size: rows.count, total: total)
  }

  func items(withIDs ids: [String]) async throws(ServerError) -> [ServerItem] {
    try await rows(withIDs: ids).compactMap(Self.item)
  }

  func shows(withIDs ids: [String]) async throws(ServerError) -> [String: ServerTitle] {
    var shows: [String: ServerTitle] = [:]
    for row in try await rows(withIDs: ids) {
      if let id = row["Id"].key { shows[id] = Self.title(row) }
    }
    return shows
  }

  func completing(_ item: ServerItem) async throws(ServerError) -> ServerItem {
    guard item.lacksParts else { return item }
    let path = "/Videos/\(WebAddress.escape(item.id))/AdditionalParts"
    var whole: ServerItem = item
    whole.lacksParts = false
    let json: JSON
    do { json = try await link.json(request(path, [("userId", account.user)]), from: account) } catch {
      // It has been deleted since it was listed.
      guard error.reason == .notFound else { throw error }
      return item
    }
    whole.parts = [item.asPart]
    for row in json["Items"].list {
      guard let id = row["Id"].key else { continue }
      var part = ServerItem(id: id, title: item.title)
      Self.readState(of: &part, in: row)
      whole.parts.append(part.asPart)
      whole.files.append(Self.file(row, id: id, part: whole.files.count + 1))
      whole.seconds = whole.seconds.map { $0 + (part.seconds ?? 0) }
    }
    return whole
  }

  func parts(ofItem id: String) async throws(ServerError) -> [ServerItem.Part] {
    guard let item = try await items(withIDs: [id]).first else { throw ServerError(.notFound, from: account) }
    return try await completing(item).parts
  }

  /// Only administrators have one.
  func history(from start: Int, count: Int) -> ServerPage<ServerPlay>? { nil }

  func begin(_ report: PlayingReport) async throws(ServerError) -> String {
    let path = "/Items/\(WebAddress.escape(report.itemID))/PlaybackInfo"
    let json: JSON = try await link.json(request(path, [("userId", account.user)]), from: account)
    let session: String = json["PlaySessionId"].key ?? ""
    try await post(report, to: "/Sessions/Playing", session: session)
    return session
  }

  func send(_ report: PlayingReport, session: String) async throws(ServerError) {
    let step: String = if report.state == .stopped { "Stopped" } else { "Progress" }
    try await post(report, to: "/Sessions/Playing/" + step, session: session)
  }

  func request(forStream stream: String) -> Request {
    request("/Videos/\(WebAddress.escape(stream))/stream", [("static", "true"), ("mediaSourceId", stream)])
  }

  func signOut() async throws(ServerError) {
    try await link.response(to: request("/Sessions/Logout", posting: ""), from: account)
  }

  func request(_ path: String, _ query: WebAddress.Query = [], posting body: String? = nil) -> Request {
    let values: [(name: String, value: String)] = [
      ("Client", "Blossom"), ("Device", Environment.hostName), ("DeviceId", link.device), ("Version", Product.version),
      ("Token", account.token),
    ]
    let pairs: [String] = values.filter { !$0.value.isEmpty }.map { "\($0.name)=\"\(WebAddress.escape($0.value))\"" }
    var request = Request(url: WebAddress.make(account.url, path, query))
    request.headers["Authorization"] = "MediaBrowser " + pairs.joined(separator: ", ")
    request.body = body
    if body != nil { request.headers["Content-Type"] = "application/json" }
    return request
  }

  /// A stop with no position would mark the item as watched, so there always is one.
  private func post(_ report: PlayingReport, to path: String, session: String) async throws(ServerError) {
    let id: String = SettingEdit.quoted(report.itemID)
    var fields: [String] = [
      "\"ItemId\":\(id)", "\"MediaSourceId\":\(id)", "\"PlaySessionId\":\(SettingEdit.quoted(session))",
      "\"PositionTicks\":\(Int(report.position * Self.ticksInSecond))",
    ]
    if report.state != .stopped {
      fields += ["\"IsPaused\":\(report.state == .paused)", "\"CanSeek\":true", "\"PlayMethod\":\"DirectPlay\""]
    }
    try await link.response(to: request(path, posting: "{\(fields.joined(separator: ","))}"), from: account)
  }

  private func rows(withIDs ids: [String]) async throws(ServerError) -> [JSON] {
    var rows: [JSON] = []
    for start in stride(from: 0, to: ids.count, by: Self.idsInRequest) {
      rows += try await list([("ids", ids[start...].prefix(Self.idsInRequest).joined(separator: ","))]).rows
    }
    return rows
  }

  private func list(_ query: WebAddress.Query) async throws(ServerError) -> (rows: [JSON], total: Int?) {
    let usual: WebAddress.Query = [
      ("userId", account.user), ("recursive", "true"), ("fields", "ProviderIds,Path"), ("enableImages", "false"),
    ]
    let json: JSON = try await link.json(request("/Items", usual + query), from: account)
    guard let rows = json["Items"].array else { throw ServerError(.unreadable, from: account) }
    return (rows, json["TotalRecordCount"].integer)
  }

  private static func title(_ row: JSON) -> ServerTitle {
    var title = ServerTitle(name: row["Name"].text ?? "", year: row["ProductionYear"].year)
    for (site, id) in row["ProviderIds"].members where ["tmdb", "imdb", "tvdb"].contains(site.lowercased()) {
      title.ids[site.lowercased()] = id.key
    }
    return title
  }

  private static func item(_ row: JSON) -> ServerItem? {
    guard let id = row["Id"].key, let type = row["Type"].string, ["Movie", "Episode"].contains(type),
      row["LocationType"].string != "Virtual"
    else { return nil }
    var item = ServerItem(id: id, title: title(row))
    if type == "Episode" {
      item.title = ServerTitle(name: row["SeriesName"].text ?? "")
      item.episode = ServerItem.Episode(
        showID: row["SeriesId"].key, season: row["ParentIndexNumber"].episodeNumber, numbers: numbers(of: row),
        name: row["Name"].text, aired: row["PremiereDate"].string.flatMap { Day(String($0.prefix(10))) })
    }
    item.lacksParts = row["PartCount"].integer ?? 1 > 1
    item.files = [file(row, id: id, part: item.lacksParts ? 1 : nil)]
    readState(of: &item, in: row)
    return item
  }

  private static func readState(of item: inout ServerItem, in row: JSON) {
    item.seconds = row["RunTimeTicks"].seconds(from: ticksInSecond)
    let state: JSON = row["UserData"]
    item.isWatched = state["Played"].flag ?? false
    item.position = state["PlaybackPositionTicks"].seconds(from: ticksInSecond) ?? 0
    item.lastPlayed = Date(playedAt: state["LastPlayedDate"].string.flatMap(seconds(inUTC:)))
  }

  private static func file(_ row: JSON, id: String, part: Int?) -> ServerItem.File {
    ServerItem.File(path: row["Path"].text ?? "\(id)/\(row["Name"].text ?? id)", size: 0, stream: id, part: part)
  }

  private static func numbers(of row: JSON) -> [Int] {
    guard let first = row["IndexNumber"].episodeNumber else { return [] }
    guard let last = row["IndexNumberEnd"].episodeNumber, (first..<first + longestRun).contains(last) else {
      return [first]
    }
    return Array(first...last)
  }

  /// Such as `2026-06-03T12:00:00.0000000Z`.
  private static func seconds(inUTC text: String) -> Double? {
    // A date that can't be read is an unknown one.
    (try? Date(text.prefix(19) + "Z", strategy: .iso8601))?.timeIntervalSince1970
  }
}

extension ServerItem {
  fileprivate var asPart: Part {
    Part(id: id, seconds: seconds ?? 0, isWatched: isWatched, lastPlayed: lastPlayed, position: position)
  }
}
