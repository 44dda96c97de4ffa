import Catalog
import Platform

/// An index of two pages. Every day's schedule holds the news and eight shows, of which the last two stream.
struct FakeTVmaze {
  let call: Call

  func reply(to path: [String]) -> Reply? {
    if path.first == "lookup" {
      let title = call.query["imdb"].flatMap(InventedTitle.init(imdbID:))
      return title.flatMap { $0.kind == .tv ? Reply(301, headers: ["Location": "/tvmaze/shows/\($0.id)"]) : nil }
    }
    return body(for: path).map { Reply(200, $0) }
  }

  private func body(for path: [String]) -> String? {
    switch (path.first, path[safe: 1], path[safe: 2]) {
    case ("search", "people", _): return #"[{"score":1,"person":\#(person(1))}]"#
    case ("search", _, _):
      return InventedTitle.search(.tv, for: call.query["q"]).prefix(10).json { #"{"score":0.9,"show":\#(show($0))}"# }
    case ("schedule", nil, _):
      let news = episode(1, more: #""show":{"id":1,"name":"The News","type":"News","weight":100}"#)
      return ([news] + shows(0..<6).map { episode(5, more: #""show":\#(show($0))"#) }).json { $0 }
    case ("schedule", _, _): return shows(6..<8).json { episode(5, more: #""_embedded":{"show":\#(show($0))}"#) }
    case ("shows", nil, _):
      let page = call.query["page"].flatMap { Int($0) } ?? 0
      return page < 2 ? InventedTitle.list(2, of: .tv, page * 40..<page * 40 + 40).json { show($0) } : nil
    case ("shows", _, "episodes"):
      return InventedEpisode.all.filter { $0.season > 0 || call.query["specials"] == "1" }.json(listedEpisode)
    case ("shows", let id?, _):
      let parts = """
        ,"_embedded":{"cast":[{"person":\(person(1)),"character":{"name":"The Pilot"}}],
        "crew":[{"type":"Creator","person":\(person(3))}],"nextepisode":\(episode(5)),
        "seasons":[{"number":1,"episodeOrder":8,"premiereDate":"2020-05-17"},{"number":2,"episodeOrder":null}]}
        """
      return InventedTitle(kind: .tv, key: id).map { show($0, more: call.query.isEmpty ? "" : parts) }
    case ("people", let id?, nil): return Int(id).map(person)
    case ("people", _, _): return shows(0..<3).json { #"{"_embedded":{"show":\#(show($0))}}"# }
    default: return nil
    }
  }

  private func shows(_ places: Range<Int>) -> [InventedTitle] { InventedTitle.list(1, of: .tv, places) }

  private func show(_ title: InventedTitle, more: String = "") -> String {
    """
    {"id":\(title.id),"name":"\(title.name)","type":"Scripted","genres":["Drama","Science-Fiction"],
    "url":"\(call.origin)/shows/\(title.id)","premiered":"\(title.date)","runtime":null,"averageRuntime":47,
    "rating":{"average":\(title.rating)},"weight":\(99 - title.place),"externals":{"imdb":"\(title.imdbID)"},
    "image":{"medium":"\(call.origin)/pictures/poster-tv-\(title.id).png"},
    "summary":"<p><b>\(title.name)</b> follows a crew &amp; its cat.</p>"\(more)}
    """
  }

  private func episode(_ number: Int, more: String = #""image":null"#) -> String {
    """
    {"id":\(900 + number),"name":"\(Invented.name("Episode", number - 1))","season":2,"number":\(number),
    "airdate":"\(call.query["date"] ?? "2099-03-04")",\(more)}
    """
  }

  /// The special is in season 1, with no number.
  private func listedEpisode(_ episode: InventedEpisode) -> String {
    """
    {"id":\(episode.id),"name":"\(episode.name)","season":\(max(1, episode.season)),"runtime":47,
    "number":\(episode.season == 0 ? "null" : "\(episode.number)"),"airdate":"\(episode.date)","airtime":"",
    "airstamp":"\(episode.date)T12:00:00+00:00","summary":"<p>\(episode.overview)</p>","image":null}
    """
  }

  private func person(_ id: Int) -> String { #"{"id":\#(id),"name":"\#(Invented.name("Player", max(0, id - 1)))"}"# }
}
