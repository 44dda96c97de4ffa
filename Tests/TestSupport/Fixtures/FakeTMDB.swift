import Catalog
import Platform

/// Lists run to TMDB's last page, 500, and each page starts with the last title of the one before.
struct FakeTMDB {
  let call: Call

  func reply(to path: [String]) -> Reply? {
    guard
      call.query["api_key"] == FakeServices.tmdbKey
        || call.headers["authorization"] == "Bearer \(FakeServices.tmdbToken)"
    else { return Reply(401, #"{"success":false,"status_code":7,"status_message":"Invalid API key"}"#) }
    guard (1...500).contains(page) else { return Reply(400, #"{"success":false,"status_code":22}"#) }
    guard appended.count <= 20 else { return Reply(400, #"{"success":false,"status_code":27}"#) }
    return body(for: path).map { Reply(200, $0) }
  }

  private var appended: [Substring] { (call.query["append_to_response"] ?? "").split(separator: ",") }

  private var page: Int { call.query["page"].flatMap { Int($0) } ?? 1 }

  private func body(for path: [String]) -> String? {
    let kind: Kind = path.contains("tv") ? .tv : .movie
    switch (path.first, path[safe: 1]) {
    case ("authentication", _): return #"{"success":true}"#
    case ("trending", _): return endless(1, kind)
    case (_, "top_rated"): return endless(2, kind)
    case ("discover", _):
      guard let first = call.query["release_date.gte"].flatMap(Day.init),
        let last = call.query["release_date.lte"].flatMap(Day.init)
      else { return endless(4, kind) }
      return paged(
        (0...first.days(until: last)).prefix(20).reversed().map { .init(releasedOn: first.adding(days: $0)) })
    case ("search", "person"): return #"{"total_pages":1,"results":[\#(person(1))]}"#
    case ("search", "multi"):
      return paged([Kind.movie, .tv].flatMap { InventedTitle.search($0, for: call.query["query"]) })
    case ("search", _):
      let year = (call.query["primary_release_year"] ?? call.query["first_air_date_year"]).flatMap { Int($0) }
      return paged(InventedTitle.search(kind, for: call.query["query"]).filter { year == nil || $0.date.year == year })
    case ("find", let id?):
      let found = InventedTitle(imdbID: id).map { [$0] } ?? []
      return """
        {"movie_results":\(rows(found.filter { $0.kind == .movie })),"tv_results":\(rows(found.filter { $0.kind == .tv }))}
        """
    case ("watch", _) where path.last == "regions":
      return
        #"{"results":[{"iso_3166_1":"US","english_name":"United States"},{"iso_3166_1":"DE","english_name":"Germany"}]}"#
    case ("watch", _): return #"{"results":[\#(Self.provider(8, "Ferryflix")),\#(Self.provider(2, "Corner Shop"))]}"#
    case ("collection", _): return #"{"parts":\#(rows(InventedTitle.list(1, of: .movie, 10..<13)))}"#
    case ("person", let id?): return Int(id).map(person)
    case ("tv", "episode_group"): return path[safe: 2].flatMap { InventedTitle(kind: .tv, key: $0) }.map(order)
    case (_, let id?):
      guard let title = InventedTitle(kind: kind, key: id) else { return nil }
      if appended == ["episode_groups"] { return #"{"id":\#(id),"episode_groups":{"results":[\#(order(title))]}}"# }
      let seasons = appended.compactMap { Int($0.trimmingPrefix("season/")) }
      if !seasons.isEmpty {
        return
          #"{"id":\#(id),\#(seasons.map { #""season/\#($0)":\#(season($0, of: title))"# }.joined(separator: ","))}"#
      }
      return path[safe: 3].flatMap { Int($0) }.map { season($0, of: title) } ?? detail(title)
    default: return nil
    }
  }

  private func endless(_ list: Int, _ kind: Kind) -> String {
    let titles = InventedTitle.list(list, of: kind, (page - 1) * 19..<(page - 1) * 19 + 20)
    return #"{"page":\#(page),"results":\#(rows(titles)),"total_pages":1000,"total_results":20000}"#
  }

  private func paged(_ titles: [InventedTitle]) -> String {
    """
    {"page":\(page),"results":\(rows(Array(titles.dropFirst(page * 20 - 20).prefix(20)))),
    "total_pages":\(max(1, (titles.count + 19) / 20)),"total_results":\(titles.count)}
    """
  }

  private func rows(_ titles: [InventedTitle]) -> String {
    titles.json { #"{\#(fields($0)),"media_type":"\#($0.kind)","genre_ids":[18,9648]}"# }
  }

  private func fields(_ title: InventedTitle) -> String {
    let (name, date) = title.kind == .tv ? ("name", "first_air_date") : ("title", "release_date")
    return """
      "id":\(title.id),"\(name)":"\(title.name)","original_\(name)":"\(title.name)","\(date)":"\(title.date)",
      "overview":"\(title.overview)","vote_average":\(title.rating),"vote_count":\(100_000 - title.place),
      "poster_path":"/poster-\(title.kind)-\(title.id).png","backdrop_path":"/wide-\(title.kind)-\(title.id).png"
      """
  }

  private func detail(_ title: InventedTitle) -> String {
    // Three of the trending films are a collection.
    let collection = (100_010..<100_013).contains(title.id) ? #"{"id":1,"name":"The Harbour Films"}"# : "null"
    let movie = """
      "belongs_to_collection":\(collection),"imdb_id":"\(title.imdbID)","runtime":112,"release_dates":{"results":[{"iso_3166_1":"US","release_dates":[
      {"certification":"PG-13","type":3,"release_date":"\(title.date)T00:00:00.000Z"},
      {"certification":"","type":4,"release_date":"\(title.date.adding(days: 90))T00:00:00.000Z"}]}]}
      """
    let show = """
      "episode_run_time":[],"last_episode_to_air":{"runtime":47},"created_by":[\(Self.credit(3))],
      "content_ratings":{"results":[{"iso_3166_1":"US","rating":"TV-14"}]},
      "next_episode_to_air":{"air_date":"2099-03-04","season_number":2,"episode_number":5,"name":"Low Tide"},
      "seasons":\((0...title.lastSeason).json { "{\(seasonFields($0)),\"episode_count\":3}" })
      """
    let similar = InventedTitle.list(title.id / 100_000 == 2 ? 1 : 2, of: title.kind, 0..<6)
    return """
      {\(fields(title)),"tagline":"Mind the gap.","genres":[{"id":18,"name":"Drama"},{"id":9648,"name":"Mystery"}],
      \(title.kind == .tv ? show : movie),"external_ids":{"imdb_id":"\(title.imdbID)"},
      "videos":{"results":[
      {"site":"YouTube","type":"Featurette","official":true,"iso_639_1":"en","key":"video000001","name":"On Set"},
      {"site":"YouTube","type":"Trailer","official":true,"iso_639_1":"en","key":"video000000","name":"Official Trailer"}]},
      "credits":{"cast":[\(Self.credit(1, #""character":"The Pilot""#)),\(Self.credit(2, #""character":"The Cook""#))],
      "crew":[\(Self.credit(3, #""job":"Director""#))]},"recommendations":{"page":1,"results":\(rows(similar))},
      "watch/providers":{"results":{"US":{"link":null,"flatrate":[\(Self.provider(8, "Ferryflix"))],
      "rent":[\(Self.provider(2, "Corner Shop"))],"buy":[\(Self.provider(2, "Corner Shop"))]}}}}
      """
  }

  private func person(_ id: Int) -> String {
    let work = """
      "biography":"Acts, and sometimes directs.","known_for_department":"Acting","combined_credits":{
      "cast":\(rows(InventedTitle.list(4, of: .movie, 0..<4))),"crew":\(rows(InventedTitle.list(4, of: .tv, 4..<6)))}
      """
    return Self.credit(id, work)
  }

  private func season(_ number: Int, of title: InventedTitle) -> String {
    let episodes = title.episodes.filter { $0.season == number }.json {
      """
      {"id":\($0.id),"episode_number":\($0.number),"season_number":\(number),"name":"\($0.name)","runtime":47,
      "air_date":"\($0.date)","overview":"\($0.overview)","still_path":"/wide-still-\($0.id).png","vote_average":8}
      """
    }
    return #"{\#(seasonFields(number)),"episodes":\#(episodes)}"#
  }

  /// Each show has one other order, which has the show's id and is its first season backwards.
  private func order(_ title: InventedTitle) -> String {
    let episodes = title.episodes.filter { $0.season == 1 }
    let rows = episodes.json { #"{"id":\#($0.id),"season_number":1,"order":\#(episodes.count - $0.number)}"# }
    return """
      {"id":"\(title.id)","name":"Backwards","type":3,"episode_count":\(episodes.count),
      "groups":[{"order":1,"episodes":\(rows)}]}
      """
  }

  private func seasonFields(_ number: Int) -> String {
    #""season_number":\#(number),"name":"\#(number == 0 ? "Specials" : "Season \(number)")","poster_path":null"#
  }

  /// Amber Player and Brisk Player act, and Copper Player directs.
  private static func credit(_ id: Int, _ more: String = #""gender":0"#) -> String {
    #"{"id":\#(id),"name":"\#(Invented.name("Player", max(0, id - 1)))","profile_path":"/face-\#(id).png",\#(more)}"#
  }

  private static func provider(_ id: Int, _ name: String) -> String {
    #"{"provider_id":\#(id),"provider_name":"\#(name)"}"#
  }
}
