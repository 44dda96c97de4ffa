/// 100 songs, in the chart's shape and in the search's.
struct FakeITunes {
  let call: Call

  func reply(to path: [String]) -> Reply? {
    if path.contains("topsongs") { return Reply(200, #"{"feed":{"entry":\#((0..<100).json(entry))}}"#) }
    let places = (0..<100).filter {
      path == ["lookup"]
        ? call.query["id"] == String(700_000 + $0) : Invented.matches(Invented.name("Tune", $0), call.query["term"])
    }
    return Reply(200, "\n\n{\"resultCount\":\(places.count),\"results\":\(places.json(song))}")
  }

  private func song(_ place: Int) -> String {
    """
    {"trackId":\(700_000 + place),"trackName":"\(Invented.name("Tune", place))","artistName":"The Deckhands",
    "collectionName":"Crossings","primaryGenreName":"Folk","releaseDate":"2011-04-05T07:00:00Z",
    "trackViewUrl":"\(call.origin)/store/\(place)","previewUrl":"\(call.origin)/previews/\(place).wav",
    "artworkUrl100":"\(call.origin)/pictures/square/\(place)/100x100bb.jpg","trackTimeMillis":201000}
    """
  }

  private func entry(_ place: Int) -> String {
    """
    {"im:name":{"label":"\(Invented.name("Tune", place))"},"im:artist":{"label":"The Deckhands"},
    "id":{"attributes":{"im:id":"\(700_000 + place)"}},"im:collection":{"im:name":{"label":"Crossings"}},
    "category":{"attributes":{"label":"Folk"}},"im:releaseDate":{"label":"2011-04-05T00:00:00-07:00"},
    "im:image":[{"label":"\(call.origin)/pictures/square/\(place)/170x170bb.png"}],
    "link":[{"attributes":{"rel":"alternate","href":"\(call.origin)/store/\(place)"}},
    {"attributes":{"rel":"enclosure","href":"\(call.origin)/previews/\(place).wav"}}]}
    """
  }
}
