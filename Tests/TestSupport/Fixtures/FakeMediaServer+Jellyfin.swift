import Catalog
import Platform

extension FakeMediaServer {
  func jellyfin(_ call: Call, _ state: inout State) -> Reply {
    let path = String(call.path.dropFirst("/jellyfin".count))
    let header = call.headers["authorization"] ?? ""
    let body = try? JSON(parsing: Bytes((call.body ?? "").utf8))
    let signedIn = Reply(200, #"{"AccessToken":"\#(state.token)","User":{"Id":"\#(Self.user)"}}"#)
    guard header.hasPrefix("MediaBrowser "), header.contains("DeviceId=\"") else { return Reply(400) }
    switch (path, call.body != nil) {
    case ("/System/Info/Public", false):
      return Reply(200, #"{"Id":"s","ServerName":"den","Version":"\#(state.majorVersion).1.0"}"#)
    case ("/QuickConnect/Initiate", true):
      state.polls = 0
      return state.takesCodes ? Reply(200, #"{"Code":"\#(Self.code)","Secret":"quiet-secret"}"#) : Reply(401)
    case ("/QuickConnect/Connect", false):
      state.polls += 1
      return Reply(200, #"{"Authenticated":\#(state.polls > 1)}"#)
    case ("/Users/AuthenticateWithQuickConnect", true):
      return body?["Secret"].string == "quiet-secret" ? signedIn : Reply(404)
    case ("/Users/AuthenticateByName", true): return body?["Pw"].string == Self.password ? signedIn : Reply(401)
    default: break
    }
    guard header.contains("Token=\"\(state.token)\"") else { return Reply(401) }
    switch (path, call.body != nil) {
    case ("/Items", false): return jellyfinItems(call.query, state)
    case ("/Sessions/Logout", true):
      state.token = "after-signing-out"
      return Reply(204)
    case (_, false) where path.hasSuffix("/PlaybackInfo"): return Reply(200, #"{"PlaySessionId":"a1"}"#)
    case (_, false) where path.hasSuffix("/AdditionalParts"):
      guard let video = state.videos.first(where: { path.contains("/\($0.id)/") }) else { return Reply(404) }
      let parts = state.videos.filter { $0.film == video.id }.json { jellyfinRow($0, state) }
      return Reply(200, #"{"Items":\#(parts)}"#)
    case (_, false) where path.hasSuffix("/stream"): return stream(call, &state)
    case (_, true) where path.hasPrefix("/Sessions/Playing"):
      guard let index = state.videos.firstIndex(where: { $0.id == body?["ItemId"].string }) else { return Reply(404) }
      let position = (body?["PositionTicks"].integer ?? .max) / 10_000_000
      let step = path.hasSuffix("Stopped") ? "stopped" : body?["IsPaused"].flag == true ? "paused" : "playing"
      state.reports.append("\(step) \(position)")
      if path == "/Sessions/Playing" {
        start(index, at: now(), &state)
      } else {
        reach(position, in: index, at: now(), &state)
      }
      return Reply(204)
    default: return Reply(404)
    }
  }

  private func jellyfinItems(_ query: [String: String], _ state: State) -> Reply {
    if query["ids"] == "show" {
      let show = #"{"Id":"show","Type":"Series","Name":"Amber Street","ProviderIds":{"Tmdb":"100000"}}"#
      return Reply(200, #"{"Items":[\#(show)],"TotalRecordCount":1}"#)
    }
    var videos = state.videos.filter { $0.film == nil }
    if let ids = query["ids"] { videos = videos.filter { ids.split(separator: ",").contains($0.id[...]) } }
    if query["isPlayed"] == "true" { videos = videos.filter(\.isWatched) }
    if query["sortOrder"] == "Descending" { videos.reverse() }
    if query["sortBy"]?.hasPrefix("DatePlayed") == true { videos = Self.byLastPlayed(videos) }
    let page = videos.dropFirst(query["startIndex"].flatMap(Int.init) ?? 0).prefix(
      query["limit"].flatMap(Int.init) ?? .max)
    return Reply(200, #"{"Items":\#(page.json { jellyfinRow($0, state) }),"TotalRecordCount":\#(videos.count)}"#)
  }

  private func jellyfinRow(_ video: Video, _ state: State) -> String {
    let parts = state.videos.count { $0.film == video.id } + 1
    let date = video.lastPlayed.map { #","LastPlayedDate":"\#($0.ISO8601Format().dropLast()).1234567Z""# } ?? ""
    let own: String
    if let first = video.episodes.first, let last = video.episodes.last {
      own = """
        "Type":"Episode","Name":"\(Invented.name("Episode", first - 1))","SeriesId":"show","SeriesName":"Amber Street",
        "ParentIndexNumber":1,"IndexNumber":\(first),"IndexNumberEnd":\(last),"ProviderIds":{"Imdb":"tt1100005"}
        """
    } else {
      let ids = video.hasIDs ? #""Tmdb":"\#(video.title.id)","a site":"x""# : ""
      own =
        #""Type":"Movie","Name":"\#(video.title.name)","ProductionYear":\#(video.title.date.year),"ProviderIds":{\#(ids)}"#
    }
    return """
      {"Id":"\(video.id)",\(own),"Path":\(SettingEdit.quoted(video.path)),"RunTimeTicks":\(Self.seconds * 10_000_000),
      "PartCount":\(parts),"UserData":{"Played":\(video.isWatched),"PlayCount":\(video.count),
      "PlaybackPositionTicks":\(video.position * 10_000_000)\(date)}}
      """
  }
}
