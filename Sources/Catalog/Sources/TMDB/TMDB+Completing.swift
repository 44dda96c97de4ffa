import Platform

/// Fills in what TMDB's first answer leaves out.
extension TMDB {
  static let english: String = "en-US"
  /// The locales that TMDB knows under another code.
  private static let otherCodes: [String: String] = [
    "fil": "tl-PH", "tl": "tl-PH", "nn": "nb-NO", "yue": "zh-HK", "cmn": "zh-TW", "iw": "he-IL",
  ]

  /// The user's language, as TMDB calls it.
  var language: String { Self.otherCodes[audience.languageCode] ?? audience.language }

  /// A page of a list in the user's language, with English overviews where nobody has translated them.
  func describedList(using fetch: Fetcher, _ list: (_ language: String) throws(CatalogError) -> Endpoint<SourceBatch>)
    async throws(CatalogError) -> SourceBatch
  {
    var batch: SourceBatch = try await fetch(list(language))
    guard audience.languageCode != "en", batch.items.contains(where: \.overview.isEmpty) else { return batch }
    let english: [Item] = try await fetch.ifAvailable(list(Self.english))?.items ?? []
    for (index, item) in batch.items.enumerated() where item.overview.isEmpty {
      batch.items[index].overview = english.first { $0.id == item.id }?.overview ?? ""
    }
    return batch
  }

  /// With an English overview if it has none, and a series with the usual length of its episodes.
  func completed(_ detail: Detail, at path: String, using fetch: Fetcher) async throws(CatalogError) -> Detail {
    var detail: Detail = detail
    if detail.item.overview.isEmpty && audience.languageCode != "en" {
      let overview: Endpoint<String> = try endpoint(path, language: Self.english) { $0["overview"].prose }
      detail.item.overview = try await fetch.ifAvailable(overview) ?? ""
    }
    if detail.item.kind == .tv, detail.minutes == nil, let season = detail.parts.first?.id.seasonNumber {
      let lengths: Endpoint<[Int]> = try endpoint("\(path)/season/\(season)") { json in
        json["episodes"].list.compactMap { $0["runtime"].minutes }.sorted()
      }
      if let minutes = try await fetch.ifAvailable(lengths) { detail.minutes = minutes[safe: (minutes.count - 1) / 2] }
    }
    return detail
  }
}
