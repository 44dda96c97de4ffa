import Catalog
import Library
import Platform
import Settings

/// Reads the values of the options that several commands share.
extension Invocation {
  func limit() throws(UsageError) -> Int? {
    guard let text = self[.limit] else { return nil }
    guard let number = Int(text), number > 0 else {
      throw UsageError("--limit takes a whole number above 0, such as 50.")
    }
    return number
  }

  /// What `--where` says. The settings are read only if it asks for the user's services.
  func terms() throws -> FilterTerms {
    let text: String = self[.filter] ?? ""
    guard text.count <= Limits.queryLength else {
      throw UsageError("--where takes at most 256 characters. Shorten it.")
    }
    var terms = FilterTerms(text)
    if let problem = terms.all.compactMap(\.problem).first { throw UsageError(problem) }
    if terms.lacksServices {
      let config: Config = try Workspace.config(for: self)
      terms = FilterTerms(text, services: config.services, hasFolders: !config.folders.isEmpty || library.hasShelf)
    }
    if let problem = terms.problem { throw Failure(problem) }
    return terms
  }

  func sorting() throws(UsageError) -> Sorting? {
    guard let text = self[.sort] else { return nil }
    guard let sorting = Sorting(text) else {
      throw UsageError(Spelling.complaint(about: text, as: "field to sort by", among: Sorting.names))
    }
    return sorting
  }

  /// Nil if `--on` is not given.
  func day() throws(UsageError) -> TypedDay? {
    guard let text = self[.day] else { return nil }
    do { return try TypedDay(text, today: Day(localAt: Date())) } catch { throw UsageError(error.description) }
  }

  /// One of the user's lists needs its `list:` only if Blossom has a list of that name too. `others` are further names
  /// that the command takes, to suggest for a misspelt one.
  func list(named name: String, others: [String] = []) async throws -> ListChoice {
    if let list = ListChoice(name: name.trimmed) { return list }
    let own: [ListSummary] = try await library.answer(ListsQuery())
    if own.flatMap({ [$0.name] + $0.formerNames }).map(ListName.key).contains(ListName.key(of: name)) {
      return .library(Filter(list: name.tidied))
    }
    if let list = ListChoice(spelled: name) { return list }
    let known: [String] = ListChoice.names + others + own.map(\.name) + ListChoice.forms
    throw UsageError(Spelling.complaint(about: name, as: "list", among: known))
  }
}

extension ListChoice {
  /// The names that end in something of the user's choosing.
  static let forms: [String] = [listPrefix + "NAME", "playlist:ID"]
}
