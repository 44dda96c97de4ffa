import Catalog
import Library
import Media
import Platform

/// One path as `identify` prints it. These names are a documented format.
struct VideoReport: Encodable {
  let path: String
  let kind: String
  let name: String?
  let year: Int?
  let season: Int?
  let episodes: [Int]?
  let absolute: [Int]?
  let date: Day?
  let part: Int?
  let ids: [String: String]?
  let id: ItemID?
  /// Why `id` is missing, or only a guess.
  let doubt: String?

  init(path: String, _ video: VideoName, title: TitleFinder.Finding?) {
    self.path = path
    kind = video.kind.rawValue
    name = video.name
    year = video.year
    season = video.season
    episodes = if video.episodes.isEmpty { nil } else { video.episodes }
    absolute = if video.absolute.isEmpty { nil } else { video.absolute }
    date = video.date
    part = video.part
    ids = if video.ids.isEmpty { nil } else { video.ids }
    id = title?.item?.id
    doubt = title?.doubt?.reason(forFiles: true)
  }

  /// Parted by tabs, for `cut` and `fzf`.
  var line: String {
    let fields: [String?] = [id?.description, kind, name, year?.description, place, path]
    return fields.partedByTabs
  }

  /// Such as `S1 E2–3`, `#154` or `2024-03-14`.
  private var place: String? {
    if let season, let episodes { return "S\(season) E\(Self.span(of: episodes))" }
    if let absolute { return "#" + Self.span(of: absolute) }
    return date?.description ?? part.map { "part \($0)" }
  }

  private static func span(of numbers: [Int]) -> String {
    [numbers.first, numbers.last].compactMap(\.self).uniqued(by: \.self).map(String.init).joined(separator: "–")
  }
}
