import Catalog
import Platform

/// What filtering has read. It is kept until the store changes, so that typing reads only what it shows.
struct FilterCache {
  /// The store's count of its changes, when this was read.
  let revision: Int?
  var table: FilterTable?
  var owned: OwnedListing?
  /// The last view that was asked for, without its terms, and its keys in order.
  var view: Filter?
  var keys: [Int] = []
  /// The place of each key in the table.
  var places: [Int]?
}

/// A filter's terms as a condition in SQL.
struct FilterCondition {
  /// It always has the parameter `?3`, so that a statement takes the same values whether or not there are terms.
  let sql: String
  /// The value for `?3`: the leads that pass, as a JSON array.
  let value: String?
}

/// What a filter finds.
struct FoundKeys {
  var keys: [Int]
  /// How many more might fit, if their facts were known.
  var unknown: Int = 0
}

extension Store {
  /// In order. From A to Z, those that have the words in their own names come before those that have them in a cast.
  func keys(for filter: Filter) throws -> FoundKeys {
    try dropOldCache()
    let view: Filter = filter.withoutTerms
    if filterCache?.view != view {
      let selection = FilterSQL(view, list: try filter.list.flatMap(list(goingBy:))?.id)
      let keys: [Int] = try database.integers(selection.sql(for: "key"), values: selection.values)
      filterCache?.keys = keys
      filterCache?.view = view
      filterCache?.places = nil
    }
    let keys: [Int] = filterCache?.keys ?? []
    guard !filter.terms.isEmpty else { return FoundKeys(keys: keys) }
    let table: FilterTable = try filterTable()
    let places: [Int] = filterCache?.places ?? keys.compactMap(table.place(ofKey:))
    filterCache?.places = places
    guard places.count == keys.count else { throw StoreError.Reason.damaged }

    let verdicts: [FilterTable.Verdict] = try table.verdicts(on: filter.terms, in: self)
    var found = FoundKeys(keys: [])
    var byPerson: [Int] = []
    for (key, place) in zip(keys, places) {
      switch verdicts[place] {
      case .fails: break
      case .unknown: found.unknown += 1
      case .passesByPerson where filter.order == .name: byPerson.append(key)
      case .passesByPerson, .passes: found.keys.append(key)
      }
    }
    found.keys += byPerson
    return found
  }

  /// `table` must have a column `lead`.
  func condition(for terms: FilterTerms, on table: String) throws -> FilterCondition {
    guard !terms.isEmpty else { return FilterCondition(sql: "?3 IS NULL", value: nil) }
    let leads: [String] = try leads(for: terms, where: \.isFound).map(String.init)
    let json = "[" + leads.joined(separator: ",") + "]"
    return FilterCondition(sql: "+\(table).lead IN (SELECT value FROM json_each(?3))", value: json)
  }

  func leads(for terms: FilterTerms, where isWanted: (FilterTable.Verdict) -> Bool) throws -> [Int] {
    let table: FilterTable = try filterTable()
    let verdicts: [FilterTable.Verdict] = try table.verdicts(on: terms, in: self)
    return zip(table.rows, verdicts).compactMap { row, verdict in
      if isWanted(verdict) { row.lead } else { nil }
    }
  }

  /// What is wrong with the terms, also of what only the library can tell: a list or a service that it does not know.
  func problem(with terms: FilterTerms) throws -> String? {
    if let problem = terms.problem { return problem }
    for term in terms.all {
      if case .list(let name) = term.test, try list(typedAs: name) == nil {
        let names: [String] = try namedLists().map(\.name)
        guard let near = Spelling.nearMiss(for: name, in: names) else {
          return Refusal.noList(term.value, among: names).description
        }
        return "There is no list called \(term.value.quoted). Did you mean \(near.quoted)?"
      }
      if case .on(let key) = term.test, let near = StreamingService.nearMiss(for: key) {
        // It may be a small service whose name is close to a large one's.
        let sql = "SELECT 1 FROM tags WHERE instr(streams, ?) LIMIT 1"
        guard try !database.hasRow(sql, Tags.whole(key)) else { continue }
        return "No service is called \(term.value.quoted). Did you mean \(near.quoted)?"
      }
    }
    return nil
  }

  /// A term can't hold the quotes that a list's name may have.
  func list(typedAs name: String) throws -> TitleList? {
    try list(named: name)
      ?? namedLists().first { ListName.key(of: $0.name.filter { !FilterTerm.quotes.contains($0) }) == name }
      ?? list(goingBy: name)
  }

  @discardableResult
  func filterTable() throws -> FilterTable {
    try dropOldCache()
    if let table = filterCache?.table { return table }
    let table = try FilterTable(of: self)
    filterCache?.table = table
    return table
  }

  func dropOldCache() throws {
    let revision: Int? = try self.revision()
    if filterCache == nil || filterCache?.revision != revision { filterCache = FilterCache(revision: revision) }
  }
}
