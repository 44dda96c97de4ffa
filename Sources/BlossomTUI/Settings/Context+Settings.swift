import Catalog
import Library
import Platform
import Settings

/// A change that the app makes to config.json, and what to say once it is made.
struct SettingsChange: Equatable, Sendable {
  let edits: [SettingEdit]
  let summary: String

  func make(in path: String) -> Result<Config, SettingsError> {
    Result { () throws(SettingsError) in Config(file: try SettingsFile.edit(path, with: edits)) }
  }
}

extension Context {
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
    let row: String = "{\(members.joined(separator: ", "))}"
    do {
      let parsed = try RowSetting(JSON(parsing: Bytes(row.utf8)))
      guard !config.rows.contains(parsed) else { return say(Words.alreadyARow) }
    } catch {
      // It would never show, and would be warned of at every start.
      return warn("\(error)")
    }
    var standard: [String] = RowSetting.standardNames.map(SettingEdit.quoted)
    standard.insert(row, at: 1)
    // Up Next goes on leading Home.
    let edit: SettingEdit = .insert(
      row, at: config.rows.first == .list(.upNext) ? 1 : 0, into: "rows",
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
