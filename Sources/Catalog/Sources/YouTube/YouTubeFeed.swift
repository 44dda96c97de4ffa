import Platform

/// Reads a playlist's Atom feed.
final class YouTubeFeed {
  private var isFeed: Bool = false
  private var title: String?
  /// Each entry's text, by the path of its element within the entry.
  private var entries: [[String: String]] = []

  static func batch(from body: Bytes, site: YouTubeSite) throws(CatalogError.Reason) -> SourceBatch {
    let feed = YouTubeFeed()
    guard XMLReading.read(body, textLimit: 20_000, start: feed.start, end: feed.end), feed.isFeed else {
      throw .unreadable
    }
    let videos: [Item] = feed.entries.compactMap { entry in
      let id: String? = ItemID.validKey(entry["videoId"])
      let thumbnail: String? = WebAddress.checked(entry["thumbnail"])
      let date: Day? = entry["published"].flatMap(Day.init)
      guard var video = site.video(id, name: entry["title"]?.singleLine.nonEmpty, date: date, thumbnail: thumbnail)
      else {
        return nil
      }
      video.byline = entry["author/name"]?.singleLine.nonEmpty
      video.overview = entry["group/description"]?.paragraphs ?? ""
      return video
    }
    return SourceBatch(items: videos, heading: feed.title, remark: "only the first entries, without a YouTube key")
  }

  private func start(_ path: [String], attributes: [String: String]) -> Bool {
    if path == ["feed"] { isFeed = true }
    if path == ["feed", "entry"] { entries.append([:]) }
    if path == ["feed", "entry", "group", "thumbnail"] { entries[entries.count - 1]["thumbnail"] = attributes["url"] }
    return entries.count <= 1000
  }

  private func end(_ path: [String], text: String) -> Bool {
    if path == ["feed", "title"] { title = text.trimmed.singleLine.nonEmpty }
    if path.starts(with: ["feed", "entry"]) {
      entries[entries.count - 1][path.dropFirst(2).joined(separator: "/")] = text.trimmed
    }
    return true
  }
}
