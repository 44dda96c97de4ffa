import Catalog
import Library
import Settings

/// One line of the filter panel: the choices for one part of a filter.
struct FilterRow {
  struct Choice {
    let name: String
    /// What else may be typed to find it.
    var otherWords: [String] = []
    let apply: (inout Filter) -> Void
    let isChosen: (Filter) -> Bool
  }

  let label: String
  /// The first is what resetting chooses.
  let choices: [Choice]
  /// The terms that it stands for. Nil if it is about the view instead.
  private var covers: ((FilterTerm) -> Bool)?

  func chosenIndex(in filter: Filter) -> Int? { choices.firstIndex { $0.isChosen(filter) } }

  /// Terms that are none of its choices show as they were typed.
  func name(ofChoiceIn filter: Filter) -> String {
    if let index = chosenIndex(in: filter) { return choices[index].name }
    return covers.map { filter.terms.keeping(where: $0).text } ?? filter.order.label
  }

  static func downloads(_ filter: Filter) -> [FilterRow] {
    let isTitles: Bool = filter.view == .titles(filter.progress)
    return [
      terms("Kind", of: .kind, Kind.saveable.map { (Words.scope($0), $0.rawValue, otherWords(for: $0)) }),
      services,
      progress(isTitles ? Filter.Progress.allCases : [.all, .unwatched, .watched]),
      FilterRow(label: "Sort", choices: filter.orders.map(choice(of:))),
      genres(Genre.allCases), length, decade, rating,
      terms("My rating", of: .mine, [6, 7, 8, 9].map { ("♥ \($0)+", ">=\($0)", $0 == 8 ? ["loved", "liked"] : []) }),
      language,
    ]
  }

  static func search(_ kind: Kind, hasTMDB: Bool) -> [FilterRow] {
    let seen: FilterRow = terms("Show", of: .is, any: "Everything", [("Not seen", "unwatched", unseenWords)])
    return [genres(Genre.offered(for: kind, hasTMDB: hasTMDB)), decade, rating, services, length, seen, language]
  }

  /// For movies and shows together, where the view has no choices of its own.
  static var titles: [FilterRow] {
    let kinds: FilterRow = terms(
      "Kind", of: .kind, [Kind.movie, .tv].map { (Words.scope($0), $0.rawValue, otherWords(for: $0)) })
    return [kinds] + search(.movie, hasTMDB: true)
  }

  private static let unseenWords: [String] = ["unseen", "unwatched", "not", "new"]

  private static var services: FilterRow {
    terms("Where", of: .on, any: "Anywhere", [("On my services", "mine", ["mine", "streaming"])])
  }

  private static var length: FilterRow {
    let under: [(String, String, [String])] = [90, 100, 120, 150].map { ("Under \($0) min", "<\($0)", ["<\($0)"]) }
    return terms("Length", of: .minutes, under + [("Over 150 min", ">150", ["long"])])
  }

  private static var decade: FilterRow {
    let decades: [Int] = Array(stride(from: 2020, through: 1920, by: -10))
    return terms("Decade", of: .year, decades.map { ("\($0)s", "\($0)s", [String("\($0)s".suffix(3))]) })
  }

  private static var rating: FilterRow {
    terms("Rating", of: .rating, [6, 7, 8, 9].map { ("★ \($0)+", ">=\($0)", []) })
  }

  private static var language: FilterRow {
    terms("Language", of: .language, FilterTerm.Field.languages.map { ($0.name, $0.code, []) })
  }

  private static func genres(_ offered: [Genre]) -> FilterRow {
    terms(
      "Genre", of: .genre,
      offered.map { ($0.rawValue, GenreKey.of($0), $0 == .scienceFiction ? ["scifi", "sci-fi"] : []) })
  }

  private static func otherWords(for kind: Kind) -> [String] {
    switch kind {
    case .movie: ["films"]
    case .tv: ["series", "shows"]
    default: []
    }
  }

  private static func progress(_ offered: [Filter.Progress]) -> FilterRow {
    let words: [Filter.Progress: [String]] = [.unwatched: unseenWords, .watched: ["seen"], .all: ["all"]]
    let choices: [Choice] = offered.map { progress in
      Choice(
        name: progress.label, otherWords: words[progress] ?? [], apply: { $0.progress = progress },
        isChosen: { $0.progress == progress })
    }
    return FilterRow(label: "Show", choices: choices)
  }

  private static func choice(of order: Filter.Order) -> Choice {
    Choice(name: order.label, apply: { $0.sorting = Sorting(order) }, isChosen: { $0.order == order })
  }

  /// A choice takes the place of the terms of its field, but leaves those that are negated.
  private static func terms(
    _ label: String, of field: FilterTerm.Field, any: String = "Any",
    _ options: [(name: String, value: String, otherWords: [String])]
  ) -> FilterRow {
    func covers(_ term: FilterTerm) -> Bool { term.field == field && !term.isNegated }
    func choice(_ name: String, _ otherWords: [String], setting terms: [FilterTerm]) -> Choice {
      Choice(
        name: name, otherWords: otherWords,
        apply: { filter in
          let place: Int = filter.terms.all.firstIndex(where: covers) ?? filter.terms.all.count
          filter.terms.all.removeAll(where: covers)
          filter.terms.all.insert(contentsOf: terms, at: place)
        }, isChosen: { $0.terms.all.filter(covers).map(\.test) == terms.map(\.test) })
    }
    let others: [Choice] = options.map { choice($0.name, $0.otherWords, setting: [FilterTerm("\(field):\($0.value)")]) }
    return FilterRow(label: label, choices: [choice(any, [], setting: [])] + others, covers: covers)
  }
}
