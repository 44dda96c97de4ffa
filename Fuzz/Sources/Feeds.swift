import Platform

@testable import Catalog

/// What services send: Atom feeds, HTML in descriptions, and JSON.
func fuzzFeeds(_ bytes: Bytes) {
  for video in (try? YouTubeFeed.batch(from: bytes, site: YouTubeSite(keys: Keys())))?.items ?? [] {
    require(ItemID(video.id.description) == video.id, "a video's id can be read back")
    require((video.name + video.overview + (video.byline ?? "")).isPrintable, "a video's text is printable")
  }
  require(HTMLText.plain(String(decoding: bytes, as: UTF8.self)).isPrintable, "plain text is printable")
  if let json = try? JSON(parsing: bytes) { readEveryWay(json) }
}

private func readEveryWay(_ json: JSON) {
  require(((json.text ?? "") + json.prose + (json.address ?? "")).isPrintable, "a field's text is printable")
  _ = (json.day, json.key, json.rating, json.minutes, json.flag, json.imdbID(.movie), json["id"].exists)
  for child in (json.array ?? []) + json.members.map(\.value) { readEveryWay(child) }
}
