import Platform

/// Where Blossom keeps its files, by the XDG rules.
package struct Paths: Sendable {
  package let keys: String
  package let config: String
  package let downloads: String
  package let lastSearch: String
  package let lastView: String
  /// The folder of the notes that are open in an editor.
  package let drafts: String
  /// The latest report that was too long for the screen.
  package let importReport: String
  package let cache: String

  package init(environment: [String: String]) {
    let home: String = Environment.home(in: environment)
    func folder(_ variable: String, _ standard: String) -> String {
      if let chosen = environment[variable], chosen.hasPrefix("/") { return chosen + "/blossom" }
      return "\(home)/\(standard)/blossom"
    }
    let settings: String = folder("XDG_CONFIG_HOME", ".config")
    let state: String = folder("XDG_STATE_HOME", ".local/state")
    keys = settings + "/keys.json"
    config = settings + "/config.json"
    downloads = folder("XDG_DATA_HOME", ".local/share") + "/downloads.sqlite"
    lastSearch = state + "/last-search.json"
    lastView = state + "/last-view.json"
    drafts = state + "/drafts"
    importReport = state + "/import-report.txt"
    cache = folder("XDG_CACHE_HOME", ".cache")
  }
}
