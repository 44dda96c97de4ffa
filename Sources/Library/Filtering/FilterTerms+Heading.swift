import Catalog
import Platform

extension FilterTerms {
  /// A name for what it finds, such as `Horror Movies · 1980s · ★ 7+`, where the noun is `Movies`.
  package func heading(of noun: String) -> String {
    let genres: [FilterTerm] = all.filter { $0.field == .genre && !$0.isNegated }
    let start: String = (genres.map(\.label) + [noun]).joined(separator: " ")
    return ([start] + all.filter { !genres.contains($0) }.map(\.label)).joined(separator: " · ")
  }
}

extension FilterTerm {
  /// In plain words, where there are any as short as the term.
  fileprivate var label: String {
    guard !isNegated else { return text }
    switch test {
    case .genre(let key): return GenreKey.genre(key)?.rawValue ?? key
    case .year(let years) where years.lowerBound % 10 == 0 && years.upperBound == years.lowerBound &+ 9:
      return "\(years.lowerBound)s"
    case .year: return value
    case .minutes(let minutes) where minutes.lowerBound == .min: return "under \(minutes.upperBound &+ 1) min"
    case .minutes: return "\(value) min"
    case .rating where value.hasPrefix(">="): return "★ \(value.dropFirst(2))+"
    case .mine where value.hasPrefix(">="): return "♥ \(value.dropFirst(2))+"
    case .language(let code): return Field.languages.first { $0.code == code }?.name ?? text
    case .kind(.movie): return "movies"
    case .kind(.tv): return "TV"
    case .onMine: return "on my services"
    case .by, .with, .on, .watched: return "\(field?.rawValue ?? "") \(value)"
    case .state(let state): return state.rawValue
    default: return text
    }
  }
}
