import Platform

/// One playlist, `Ferry Films`, of 120 entries, of which the fourth is private. Every search finds the same videos.
struct FakeYouTube {
  let call: Call

  func reply(to name: String) -> Reply? {
    guard call.query["key"] == FakeServices.youTubeKey else {
      return Reply(400, #"{"error":{"errors":[{"reason":"badRequest"}],"details":[{"reason":"API_KEY_INVALID"}]}}"#)
    }
    switch name {
    case "search":
      return page { #"{"id":{"videoId":"\#(id($0))"},"snippet":{\#(snippet($0, channel: "Salt &amp; Rope"))}}"# }
    case "videos":
      let places = (call.query["id"] ?? id(0)).split(separator: ",").compactMap { Int($0.dropFirst(5)) }
      return Reply(200, #"{"items":\#(places.json { #"{"id":"\#(id($0))","snippet":{\#(snippet($0))}}"# })}"#)
    case "playlists":
      let title = call.query["id"] == FakeServices.playlist ? #"{"snippet":{"title":"Ferry Films"}}"# : ""
      return Reply(200, #"{"items":[\#(title)]}"#)
    case "playlistItems":
      guard call.query["playlistId"] == FakeServices.playlist else {
        return Reply(404, #"{"error":{"code":404,"errors":[{"reason":"playlistNotFound"}]}}"#)
      }
      return page { place in
        let resource = #""resourceId":{"videoId":"\#(id(place))"}"#
        return place == 3
          ? #"{"snippet":{"title":"Private video","thumbnails":{},\#(resource)},"contentDetails":{}}"#
          : """
          {"snippet":{\(snippet(place, channel: "The Collector")),\(resource),"videoOwnerChannelTitle":"Salt & Rope"},
          "contentDetails":{"videoPublishedAt":"2015-02-03T10:00:00Z"}}
          """
      }
    default: return nil
    }
  }

  var feed: Reply {
    guard call.query["playlist_id"] == FakeServices.playlist else { return Reply(404, "<html>Not Found</html>") }
    let entries = (0..<15).map {
      """
      <entry><yt:videoId>\(id($0))</yt:videoId><title>\(Invented.name("Clip", $0))</title>
      <author><name>Salt &amp; Rope</name></author><published>2015-02-03T10:00:00+00:00</published>
      <media:group><media:thumbnail url="\(call.origin)/pictures/wide/\(id($0))/hqdefault.jpg" width="480"/>
      <media:description>Filmed from the deck.</media:description></media:group></entry>
      """
    }
    return Reply(
      200,
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <feed xmlns:yt="http://www.youtube.com/xml/schemas/2015" xmlns:media="http://search.yahoo.com/mrss/"
      xmlns="http://www.w3.org/2005/Atom"><title>Ferry Films</title>\(entries.joined())</feed>
      """)
  }

  private func page(_ row: (Int) -> String) -> Reply {
    let start = call.query["pageToken"].flatMap { Int($0.dropFirst()) } ?? 0
    let end = min(120, start + (call.query["maxResults"].flatMap { Int($0) } ?? 5))
    return Reply(200, "{\(end < 120 ? "\"nextPageToken\":\"T\(end)\"," : "")\"items\":\((start..<end).json(row))}")
  }

  private func id(_ place: Int) -> String { "video" + String(1_000_000 + place).dropFirst() }

  private func snippet(_ place: Int, channel: String = "Salt & Rope") -> String {
    """
    "title":"\(Invented.name("Clip", place))","channelTitle":"\(channel)","publishedAt":"2019-08-09T10:00:00Z",
    "description":"Filmed from the deck.\\r\\nSound on.",
    "thumbnails":{"medium":{"url":"\(call.origin)/pictures/wide/\(id(place))/mqdefault.jpg"}}
    """
  }
}
