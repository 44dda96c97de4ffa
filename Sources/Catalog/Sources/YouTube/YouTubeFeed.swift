import CExpat
import Platform

/// Reads a playlist's Atom feed, through expat.
final class YouTubeFeed {
  private var path: [String] = []
  private var isTooDeep: Bool = false
  private var isFeed: Bool = false
  private var text: Bytes = []
  private var title: String?
  /// Each entry's text, by the path of its element within the entry.
  private var entries: [[String: String]] = []

  static func batch(from body: Bytes, site: YouTubeSite) throws(CatalogError.Reason) -> SourceBatch {
    let feed = YouTubeFeed()
    guard feed.parse(body), feed.isFeed, !feed.isTooDeep else { throw .unreadable }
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

  private func parse(_ body: Bytes) -> Bool {
    guard let parser = XML_ParserCreateNS(nil, 0x20) else { return false }
    defer { XML_ParserFree(parser) }
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetStartElementHandler(parser) { context, name, attributes in
      guard let name, let attributes else { return }
      YouTubeFeed.owner(of: context)?.startElement(String(cString: name), attributes: attributes)
    }
    XML_SetEndElementHandler(parser) { context, _ in YouTubeFeed.owner(of: context)?.endElement() }
    XML_SetCharacterDataHandler(parser) { context, characters, count in
      guard let feed = YouTubeFeed.owner(of: context), feed.text.count < 20_000 else { return }
      feed.text += UnsafeRawBufferPointer(start: characters, count: Int(count))
    }
    return body.withUnsafeBytes {
      XML_Parse(parser, $0.assumingMemoryBound(to: CChar.self).baseAddress, Int32($0.count), 1) == XML_STATUS_OK
    }
  }

  private static func owner(of context: UnsafeMutableRawPointer?) -> YouTubeFeed? {
    context.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  private func startElement(_ qualifiedName: String, attributes: UnsafeMutablePointer<UnsafePointer<CChar>?>) {
    isTooDeep = isTooDeep || path.count >= Limits.jsonDepth || entries.count > 1000
    guard !isTooDeep else { return }
    path.append(String(qualifiedName.split(separator: " ").last ?? ""))
    text = []
    if path == ["feed"] { isFeed = true }
    if path == ["feed", "entry"] { entries.append([:]) }
    guard path == ["feed", "entry", "group", "thumbnail"] else { return }
    var pair: UnsafeMutablePointer<UnsafePointer<CChar>?> = attributes
    while let name = pair[0], let value = pair[1] {
      if String(cString: name) == "url" { entries[entries.count - 1]["thumbnail"] = String(cString: value) }
      pair += 2
    }
  }

  private func endElement() {
    guard !isTooDeep else { return }
    let content = String(decoding: text, as: UTF8.self).trimmed
    if path == ["feed", "title"] { title = content.singleLine.nonEmpty }
    if path.starts(with: ["feed", "entry"]) {
      entries[entries.count - 1][path.dropFirst(2).joined(separator: "/")] = content
    }
    text = []
    path.removeLast()
  }
}
