import Catalog
import Platform

/// What a heading such as `Watched in 2024` or `Series to watch` says of the titles under it.
struct ListSection {
  private static let fillers: Set<String> = [
    "my", "i", "ive", "have", "list", "the", "in", "of", "and", "meine", "liste", "mes", "ma", "mis", "mi", "lista",
    "miei", "meus", "minha", "mijn", "lijst", "en", "em", "nel",
  ]

  var status: WrittenStatus?
  var kind: Kind?

  init() {}

  init(fileName: String) {
    self.init(heading: String(fileName.prefix { $0 != "." }), inside: ListSection())
  }

  /// `outer` is the section that this one is inside.
  init(heading: String, inside outer: ListSection) {
    let words: [String] = heading.foldedWords.filter { !Self.fillers.contains($0) }
    let kinds: [String] = words.filter(WrittenKind.isKind)
    let rest: String = words.filter { !WrittenKind.isKind($0) }.joined()
    let ownStatus: WrittenStatus? = WrittenStatus(heading) ?? WrittenStatus(rest)
    status = ownStatus ?? outer.status
    kind = outer.kind
    guard !kinds.isEmpty, rest.isEmpty || ownStatus != nil else { return }
    // `Films and series` says nothing of any one title.
    let areAllSeries = kinds.allSatisfy { WrittenKind.kind(named: $0) == .tv }
    kind = if areAllSeries { .tv } else { nil }
  }
}
