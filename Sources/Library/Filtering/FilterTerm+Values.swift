import Catalog
import Platform

/// Reads what follows a term's colon.
extension FilterTerm.Field {
  /// The commonest, which may be given by name. Any other is given by its code.
  package static let languages: [(code: String, name: String)] = [
    ("en", "English"), ("zh", "Chinese"), ("da", "Danish"), ("nl", "Dutch"), ("fr", "French"), ("de", "German"),
    ("hi", "Hindi"), ("it", "Italian"), ("ja", "Japanese"), ("ko", "Korean"), ("no", "Norwegian"), ("fa", "Persian"),
    ("pl", "Polish"), ("pt", "Portuguese"), ("ru", "Russian"), ("es", "Spanish"), ("sv", "Swedish"), ("tr", "Turkish"),
  ]

  private static let kinds: [(name: String, kind: Kind)] = [
    ("movie", .movie), ("tv", .tv), ("video", .video), ("photo", .photo), ("song", .song), ("film", .movie),
    ("show", .tv), ("series", .tv),
  ]

  var example: String {
    switch self {
    case .genre: "genre:thriller"
    case .year: "year:1990..1999"
    case .minutes: "minutes:<100"
    case .rating: "rating:>=7"
    case .mine: "mine:>=8"
    case .by: "by:fincher"
    case .with: "with:\"tilda swinton\""
    case .language: "language:ja"
    case .kind: "kind:tv"
    case .on: "on:netflix"
    case .list: "list:Halloween"
    case .watched: "watched:2026-03"
    case .is: "is:unwatched"
    }
  }

  func test(for value: String) -> FilterTerm.Test {
    let text: String = value.folded.singleLine
    let test: FilterTerm.Test? =
      switch self {
      case .genre: GenreKey.typed(text).map { .genre($0) }
      case .year: WrittenRange.years(text).map { .year($0) }
      case .minutes: WrittenRange.minutes(text).map { .minutes($0) }
      case .rating: WrittenRange.thousandths(text).map { .rating($0) }
      case .mine: WrittenRange.ownRatings(text).map { .mine($0) }
      case .by: .by(text)
      case .with: .with(text)
      case .language: Self.language(text).map { .language($0) }
      case .kind: Self.kinds.first { text == $0.name || text == $0.name + "s" }.map { .kind($0.kind) }
      case .on where text == "mine": .onMine
      case .on: StreamingService.key(text).nonEmpty.map { .on($0) }
      case .list: .list(text)
      case .watched: WrittenRange.days(text).map { .watched($0) }
      case .is: FilterTerm.State(rawValue: text.replacing("seen", with: "watched")).map { .state($0) }
      }
    return test ?? .wrong(complaint(about: value))
  }

  /// Empty where it takes a number or any text.
  private var choices: [String] {
    switch self {
    case .genre: GenreKey.all
    case .language: Self.languages.map { $0.name.lowercased() }
    case .kind: Self.kinds.map(\.name)
    case .is: FilterTerm.State.allCases.map(\.rawValue)
    default: []
    }
  }

  private static func language(_ text: String) -> String? {
    if let named = languages.first(where: { $0.name.lowercased() == text }) { return named.code }
    guard text.utf8.count == 2, text.allSatisfy(\.isLetter) else { return nil }
    return text
  }

  private func complaint(about value: String) -> String {
    let typed = "\(rawValue):\(value.prefix(40))".quoted
    guard let nearest = Spelling.nearest(to: value, in: choices) else {
      return "Can't read \(typed). Write it like \(example)"
    }
    return "Unknown \(typed). Did you mean \(rawValue):\(nearest)?"
  }
}
