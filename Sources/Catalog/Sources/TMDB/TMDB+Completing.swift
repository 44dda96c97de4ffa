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

  /// A page of a list in the user's language, with English words where nobody has translated them.
  func describedList(using fetch: Fetcher, _ list: (_ language: String) throws(CatalogError) -> Endpoint<SourceBatch>)
    async throws(CatalogError) -> SourceBatch
  {
    var batch: SourceBatch = try await fetch(list(language))
    guard audience.languageCode != "en", batch.items.contains(where: \.lacksTranslation) else { return batch }
    let english: [Item] = try await fetch.ifAvailable(list(Self.english))?.items ?? []
    batch.items = batch.items.map { $0.completed(from: english) }
    return batch
  }

  /// The same for details, and for the names of the titles that they lead to.
  func completed(_ detail: Detail, inEnglish: Endpoint<Detail>, using fetch: Fetcher) async throws(CatalogError)
    -> Detail
  {
    let lacksNames = (detail.similar + detail.parts).contains(where: \.hasUnreadableName)
    guard audience.languageCode != "en", detail.item.lacksTranslation || lacksNames else { return detail }
    let english: [Item] = try await fetch.ifAvailable(inEnglish).map { [$0.item] + $0.similar + $0.parts } ?? []
    var whole = detail
    whole.item = detail.item.completed(from: english)
    whole.similar = detail.similar.map { $0.completed(from: english) }
    whole.parts = detail.parts.map { $0.completed(from: english) }
    return whole
  }

  /// Nil if its films can't be had, which must not cost a film its page.
  func completed(_ collection: FilmCollection, using fetch: Fetcher) async throws(CatalogError) -> FilmCollection? {
    func request(language: String) throws(CatalogError) -> Endpoint<[Item]> {
      try endpoint("/collection/\(collection.id)", language: language) { [reader] in
        reader.items($0["parts"], kind: .movie).uniqued(by: \.id)
      }
    }
    guard var films = try await fetch.ifAvailable(request(language: language)), films.count > 1 else { return nil }
    if films.contains(where: \.hasUnreadableName) {
      let english: [Item] = try await fetch.ifAvailable(request(language: Self.english)) ?? []
      films = films.map { $0.completed(from: english) }
    }
    var whole = collection
    whole.films = films.sorted { ($0.date?.description ?? "never") < ($1.date?.description ?? "never") }
    return whole
  }

  /// A series with the usual length of its episodes.
  func withUsualLength(_ detail: Detail, at path: String, using fetch: Fetcher) async throws(CatalogError) -> Detail {
    guard detail.item.kind == .tv, detail.minutes == nil, let season = detail.parts.first?.id.seasonNumber else {
      return detail
    }
    let lengths: Endpoint<[Int]> = try endpoint("\(path)/season/\(season)") { json in
      json["episodes"].list.compactMap { $0["runtime"].minutes }.sorted()
    }
    var timed = detail
    if let minutes = try await fetch.ifAvailable(lengths) { timed.minutes = minutes[safe: (minutes.count - 1) / 2] }
    return timed
  }
}

extension Item {
  /// `TMDBReader` repeats such a name as the original one.
  fileprivate var hasUnreadableName: Bool { originalName == name }

  fileprivate var lacksTranslation: Bool { overview.isEmpty || hasUnreadableName }

  fileprivate func completed(from english: [Item]) -> Item {
    guard lacksTranslation else { return self }
    let other: Item? = english.first { $0.id == id }
    var whole = self
    if overview.isEmpty { whole.overview = other?.overview ?? "" }
    if hasUnreadableName { whole.name = other?.name ?? name }
    if whole.hasUnreadableName { whole.originalName = nil }
    return whole
  }
}
