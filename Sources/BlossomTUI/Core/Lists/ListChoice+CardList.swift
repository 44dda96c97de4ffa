import Library
import Settings

extension ListChoice {
  /// `text` is a filter's.
  func makeList(title: String? = nil, where text: String = "", _ context: Context) -> any CardList {
    let terms: FilterTerms = context.terms(text)
    switch self {
    case .catalog(let listing):
      return PagedList(ListNarrowing(listing, terms: terms, hasTMDB: context.hasTMDB), title: title, context)
    case .all(let kind):
      return PagedList(ListNarrowing(among: kind, terms: terms, hasTMDB: context.hasTMDB), title: title, context)
    case .library(let filter):
      return SavedList(filter.adding(terms), title: title ?? (filter == .shows ? "Shows" : nil))
    case .upNext:
      var list = ShowList(.upNextAndHalfWatched, heading: title ?? "Up Next")
      list.terms = terms
      return list
    case .news: return NewsList(title: title, terms: terms)
    case .upcoming:
      let releases = ListNarrowing(.upcoming, terms: terms, hasTMDB: context.hasTMDB)
      return ComingList(among: PagedList(releases, title: title, context), terms: terms)
    case .forYou(let sorting): return SuggestionList(title: title, terms: terms, sorting: sorting, context)
    case .calendar: return ComingList(among: nil, title: title, terms: terms)
    }
  }
}
