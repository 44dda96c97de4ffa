import Media
import Platform

/// The path of a video, or the `.nfo` file beside it.
func fuzzNames(_ bytes: Bytes) {
  let video = VideoName(path: String(decoding: bytes, as: UTF8.self) + ".mkv", latestYear: 2027)
  require(video.name.map { !$0.isEmpty && $0.isPrintable } ?? true, "a name is printable")
  require(video.episodes.count + video.absolute.count <= 100, "a file holds few episodes")
  require(video.episodes.isEmpty || video.season != nil, "an episode has its season")
  require(video.row.map { !$0.item.name.isEmpty } ?? true, "a row has a name")
  require(InfoFile.ids(in: bytes, kind: .movie).values.allSatisfy(\.isPrintable), "an id is printable")
}
