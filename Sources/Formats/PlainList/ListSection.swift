import Catalog
import Platform

/// What a heading such as `Watched in 2024` or `Series to watch` says of the titles under it.
struct ListSection {
  private static let fillers: Set<String> = [
    "my", "i", "ive", "have", "list", "the", "in", "of", "and", "meine", "liste", "mes", "ma", "mis", "mi", "lista",
    "miei", "meus", "minha", "mijn", "lijst", "en", "em", "nel",
  ]

  /// They narrow a kind, as in `Finished anime movies`, and change nothing of what the heading says.
  private static let sorts: Set<String> = [
    "anime", "animated", "animation", "cartoon", "cartoons", "documentary", "documentaries", "short", "shorts",
    "foreign",
    "classic", "classics", "horror", "comedy", "drama", "dramas", "kdrama", "kdramas", "action", "thriller", "scifi",
    "web", "kids", "family", "christmas",
  ]

  var status: WrittenStatus?
  var kind: Kind?
  /// The word, such as `manga`, by which it holds neither films nor series.
  var otherMedium: String?

  init() {}

  init(fileName: String) {
    self.init(heading: String(fileName.prefix { $0 != "." }), inside: ListSection())
  }

  /// `outer` is the section that this one is inside.
  init(heading: String, inside outer: ListSection) {
    let words: [String] = heading.foldedWords.filter { !Self.fillers.contains($0) }
    let kinds: [String] = words.filter(WrittenKind.isKind)
    let media: [String] = words.filter(WrittenKind.isOtherMedium)
    let rest: [String] = words.filter { !kinds.contains($0) && !media.contains($0) && !Self.sorts.contains($0) }
    let ownStatus: WrittenStatus? = WrittenStatus(heading) ?? Self.status(in: rest)
    status = ownStatus ?? outer.status
    kind = outer.kind
    otherMedium = outer.otherMedium
    guard rest.isEmpty || ownStatus != nil else { return }
    if let medium = media.first, kinds.isEmpty, !words.contains("anime") { otherMedium = medium }
    guard !kinds.isEmpty else { return }
    otherMedium = nil
    // `Films and series` says nothing of any one title.
    let areAllSeries = kinds.allSatisfy { WrittenKind.kind(named: $0) == .tv }
    kind = if areAllSeries { .tv } else { nil }
  }

  static func remark(onWatched heading: String) -> String {
    "The titles under \(heading.quoted) came in as watched, unless they say otherwise."
  }

  /// Also where `not` or `yet` turns a word for watched around.
  private static func status(in words: [String]) -> WrittenStatus? {
    if let plain = WrittenStatus(words.joined()) { return plain }
    guard words.contains("not") else { return nil }
    let affirmed: WrittenStatus? = WrittenStatus(words.filter { $0 != "not" && $0 != "yet" }.joined())
    return if affirmed == .watched { .toWatch } else { nil }
  }
}
