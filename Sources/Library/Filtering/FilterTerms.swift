import Catalog
import Platform

/// The text of a filter, read. A title must pass every term.
package struct FilterTerms: Hashable, Sendable {
  package var all: [FilterTerm]
  /// The user's streaming services, for `on:mine`.
  package var services: [String]
  /// Whether the user has folders of videos, which are theirs too.
  package var hasFolders: Bool

  package init(_ text: String = "", services: [String] = [], hasFolders: Bool = false) {
    self.hasFolders = hasFolders
    all = Self.words(in: text).map(FilterTerm.init)
    self.services = services
  }

  package var text: String { all.map(\.text).joined(separator: " ") }
  package var isEmpty: Bool { all.isEmpty }
  /// Whether it has more than bare words.
  package var hasFields: Bool { all.contains { $0.field != nil } }
  /// Whether any term can only be answered from a title's details.
  var needsDetails: Bool { all.contains { $0.field?.needsDetails == true } }
  package var lacksServices: Bool { services.isEmpty && !hasFolders && all.contains { $0.test == .onMine } }
  var readsShelf: Bool { all.contains { $0.test == .onMine || $0.test == .state(.owned) } }

  /// What is wrong with its first wrong term. Such a term is left out of the filtering.
  package var problem: String? {
    if let wrong = all.lazy.compactMap(\.problem).first { return wrong }
    guard lacksServices else { return nil }
    return "on:mine needs your streaming services. Run blossom setup to choose them."
  }

  /// For a filter that finds nothing: the term that a bare word was perhaps meant to be.
  package var suggestion: String? {
    for term in all where term.field == nil {
      guard let colon = term.value.firstIndex(of: ":") else { continue }
      let prefix: String = term.value[..<colon].lowercased()
      var value = String(term.value[colon...].dropFirst())
      let name: String? = Self.otherNames[prefix] ?? Spelling.nearMiss(for: prefix, in: Self.fieldNames)
      guard let field = name.flatMap(FilterTerm.Field.init) else { continue }
      if value.isEmpty { return "A term has its value straight after the colon, as in \(field.example)" }
      if value.contains(" ") { value = "\"\(value)\"" }
      return "Did you mean \(field.rawValue):\(value)?"
    }
    return nil
  }

  /// The one kind that it lets through.
  package var kind: Kind? {
    for term in all where !term.isNegated {
      if case .kind(let kind) = term.test { return kind }
    }
    return nil
  }

  /// Whether it asks for titles by what the user has done with them, so that keeping to To Watch would defeat it.
  package var asksForHistory: Bool { all.contains(where: \.asksForHistory) }

  package func keeping(where isKept: (FilterTerm) -> Bool) -> FilterTerms {
    var fewer = self
    fewer.all = all.filter(isKept)
    return fewer
  }

  private static let fieldNames: [String] = FilterTerm.Field.allCases.map(\.rawValue)

  /// What other programs call them.
  private static let otherNames: [String: String] = [
    "director": "by", "actor": "with", "cast": "with", "runtime": "minutes", "length": "minutes", "type": "kind",
    "lang": "language", "service": "on", "status": "is", "seen": "watched", "decade": "year",
  ]

  /// A name for what it finds, such as `Horror Movies · 1980s · ★ 7+`, where the noun is `Movies`.
  package func heading(of noun: String) -> String {
    let genres: [FilterTerm] = all.filter { $0.field == .genre && !$0.isNegated }
    let start: String = (genres.map(\.label) + [noun]).joined(separator: " ")
    return ([start] + all.filter { !genres.contains($0) }.map(\.label)).joined(separator: " · ")
  }

  private static func words(in text: String) -> [String] {
    var words: [String] = []
    var word = ""
    var isInQuotes = false
    for character in text.singleLine {
      if FilterTerm.quotes.contains(character) { isInQuotes.toggle() }
      guard character.isWhitespace && !isInQuotes else {
        word.append(character)
        continue
      }
      words.append(word)
      word = ""
    }
    if isInQuotes { word.append("\"") }
    return (words + [word]).filter { !$0.isEmpty }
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
