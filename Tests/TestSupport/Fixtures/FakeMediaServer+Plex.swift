import Catalog
import Platform

extension FakeMediaServer {
  package static let plexAccountToken = "account-token-77c2"

  func plex(_ call: Call, _ state: inout State) -> Reply {
    guard call.headers["accept"] == "application/json", call.headers["x-plex-client-identifier"] != nil else {
      return Reply(200, "<MediaContainer/>")
    }
    if call.path.hasPrefix("/plex-account") { return plexAccount(call, &state) }
    if call.path.hasPrefix("/plex-stranger") { return Self.container(#""machineIdentifier":"another""#) }
    let path = String(call.path.dropFirst("/plex".count))
    if path == "/identity" { return Self.container(#""machineIdentifier":"ours""#) }
    guard call.headers["x-plex-token"] == state.token else { return Reply(401, "<html>Unauthorized</html>") }
    switch path {
    case "/library/sections":
      let sections = [
        ("1", "movie", "movie"), ("2", "show", "series"), ("3", "artist", "music"), ("4", "movie", "none"),
      ]
      return Self.container(
        #""Directory":"# + sections.json { #"{"key":"\#($0)","type":"\#($1)","agent":"tv.plex.agents.\#($2)"}"# })
    case "/library/sections/1/all", "/library/sections/2/all":
      var videos = state.videos.filter { $0.episodes.isEmpty == path.contains("/1/") && !$0.isHomeVideo }
      if call.query["sort"] == "addedAt:desc" { videos.reverse() }
      if call.query["sort"] == "lastViewedAt:desc" { videos = Self.byLastPlayed(videos) }
      return Self.page(of: videos.map(plexRow), call)
    case "/status/sessions/history/all":
      guard state.sharesHistory else { return Reply(403) }
      let plays = state.history.enumerated().sorted { $0.element.at > $1.element.at }
      return Self.page(of: plays.map { historyRow($0.offset, $0.element, state) }, call)
    case "/library/metadata/show":
      return Self.page(
        of: [
          #"{"ratingKey":"show","type":"show","title":"Amber Street","guid":"com.plexapp.agents.themoviedb://100000?lang=en"}"#
        ], call)
    case "/:/timeline":
      guard let index = state.videos.firstIndex(where: { $0.id == call.query["ratingKey"] }), call.body != nil else {
        return Reply(404)
      }
      let position = (call.query["time"].flatMap(Int.init) ?? 0) / 1000
      let isCounted = state.reports.last == "playing \(Self.seconds)"
      state.reports.append("\(call.query["state"] ?? "") \(position)")
      if !isCounted { reach(position, in: index, at: now(), &state) }
      return Self.container(#""size":0"#)
    case _ where path.hasPrefix("/library/parts/"): return stream(call, &state)
    case _ where path.hasPrefix("/library/metadata/"):
      let ids = path.fileName.split(separator: ",").map(String.init)
      let videos = state.videos.filter { ids.contains($0.id) }
      return videos.count == ids.count ? Self.container(#""Metadata":"# + videos.json(plexRow)) : Reply(404)
    default: return Reply(404)
    }
  }

  /// The server's nearest address leads to a stranger's, as on another network.
  private func plexAccount(_ call: Call, _ state: inout State) -> Reply {
    switch call.path {
    case "/plex-account/api/v2/pins" where call.body != nil:
      state.polls = 0
      return Reply(201, #"{"id":5,"code":"\#(Self.code)"}"#)
    case "/plex-account/api/v2/pins/5":
      state.polls += 1
      return Reply(200, state.polls > 1 ? #"{"authToken":"\#(Self.plexAccountToken)"}"# : #"{"authToken":null}"#)
    case _ where call.headers["x-plex-token"] != Self.plexAccountToken: return Reply(401)
    case "/plex-account/api/v2/user": return Reply(200, #"{"id":\#(Self.user)}"#)
    default:
      return Reply(
        200,
        """
        [{"name":"telly","provides":"player"},
        {"name":"den","provides":"server","owned":false,"clientIdentifier":"ours","accessToken":"\(state.token)",
        "connections":[{"uri":"\(call.origin)/plex-relay","relay":true},{"uri":"\(call.origin)/plex"},
        {"uri":"\(call.origin)/plex-stranger","local":true}]}]
        """)
    }
  }

  private static func container(_ fields: String) -> Reply { Reply(200, #"{"MediaContainer":{\#(fields)}}"#) }

  /// It sends fewer rows than it is asked for.
  private static func page(of rows: [String], _ call: Call) -> Reply {
    let some = rows.dropFirst(call.query["X-Plex-Container-Start"].flatMap(Int.init) ?? 0).prefix(4)
    return container(#""totalSize":\#(rows.count)"# + (some.isEmpty ? "" : #","Metadata":\#(some.json { $0 })"#))
  }

  private func names(of video: Video) -> String {
    guard let number = video.episodes.first else {
      return #""type":"movie","title":"\#(video.title.name)","originallyAvailableAt":"\#(video.title.date)""#
    }
    return """
      "type":"episode","title":"\(Invented.name("Episode", number - 1))","grandparentTitle":"Amber Street",
      "grandparentKey":"/library/metadata/show","parentIndex":1,"index":"\(number)"
      """
  }

  private func plexRow(_ video: Video) -> String {
    var fields = [#""ratingKey":"\#(video.id)""#, names(of: video), #""duration":\#(Self.seconds * 1000)"#]
    if video.hasIDs {
      fields.append(#""Guid":[{"id":"tmdb://\#(video.episodes.isEmpty ? video.title.id : 100_005)"}]"#)
    }
    if video.isWatched { fields.append(#""viewCount":\#(video.count)"#) }
    if video.position > 0 { fields.append(#""viewOffset":\#(video.position * 1000)"#) }
    if let date = video.lastPlayed { fields.append(#""lastViewedAt":\#(Int(date.timeIntervalSince1970))"#) }
    let part = #"{"key":"/library/parts/\#(video.id)/1/file.mkv","file":\#(SettingEdit.quoted(video.path))}"#
    return #"{\#(fields.joined(separator: ",")),"Media":[{"Part":[\#(part)]}]}"#
  }

  private func historyRow(_ index: Int, _ play: (video: Video, at: Date, account: Int), _ state: State) -> String {
    let key = state.videos.contains { $0.id == play.video.id } ? #""ratingKey":\#(play.video.id),"# : ""
    return """
      {\(key)\(names(of: play.video)),"historyKey":"/status/sessions/history/\(index)","accountID":\(play.account),
      "librarySectionID":"\(play.video.isHomeVideo ? 4 : play.video.episodes.isEmpty ? 1 : 2)","viewedAt":\(Int(play.at.timeIntervalSince1970))}
      """
  }
}
