import Catalog
import Library
import Platform
import Settings

/// Changing config.json from the app.
extension Context {
  var streaming: StreamingChoice { StreamingChoice(region: region, services: config.services) }

  /// Once in a run, when a filter asks for the user's services and there are none.
  mutating func askForServices(ifNeededBy terms: FilterTerms) {
    guard terms.lacksServices, hasTMDB, overlay == nil, !hasAskedForServices else { return }
    hasAskedForServices = true
    pageToOpen = .services
  }

  /// A row of all the source's movies or shows that pass the filter.
  mutating func keepAsRow(among kind: Kind, filter: Filter) {
    if let refusal = ListNarrowing(among: kind, terms: filter.terms, hasTMDB: hasTMDB).refusal {
      return warn(refusal)
    }
    keepAsRow(list: kind == .tv ? "tv" : "movies", filter: filter, title: "")
  }

  /// `list` is a list's name, as a row has it.
  mutating func keepAsRow(list: String, filter: Filter, title: String) {
    var fields: [(name: String, value: String)] = [("list", list), ("where", filter.terms.text), ("title", title)]
    if let order = Sorting.name(ofOrderIn: filter) { fields.append(("sort", order)) }
    let members: [String] = fields.filter { !$0.value.isEmpty }.map {
      "\"\($0.name)\": \(SettingEdit.quoted($0.value))"
    }
    let row = "{\(members.joined(separator: ", "))}"
    do {
      let parsed = try RowSetting(JSON(parsing: Bytes(row.utf8)))
      guard !config.rows.contains(parsed) else { return say(Words.alreadyARow) }
    } catch {
      // It would never show, and would be warned of at every start.
      return warn("\(error)")
    }
    var standard = RowSetting.standardNames.map(SettingEdit.quoted)
    // Up Next and the news go on leading Home.
    standard.insert(row, at: 2)
    let edit: SettingEdit = .insert(
      row, at: config.rows.prefix { $0 == .list(.upNext) || $0 == .list(.news) }.count, into: "rows",
      otherwise: "[\n    \(standard.joined(separator: ",\n    "))\n  ]")
    effects.append(.changeSettings(SettingsChange(edits: [edit], summary: Words.keptAsRow)))
  }

  /// Takes only what the app itself can change, since the command line may have overruled the rest.
  mutating func finish(_ change: SettingsChange, _ result: Result<Config, SettingsError>) {
    switch result {
    case .success(let fresh):
      config.rows = fresh.rows
      config.services = fresh.services
      region = fresh.region ?? region
      show(Notice(text: change.summary, isLong: true))
    case .failure(let error): warn(error.description)
    }
  }
}
