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
    let home: String = environment["HOME"]?.nonEmpty ?? Environment.accountHome ?? "."
    func folder(_ variable: String, _ standard: String) -> String {
      if let chosen = environment[variable], chosen.hasPrefix("/") { return chosen + "/blossom" }
      return "\(home)/\(standard)/blossom"
    }
    keys = folder("XDG_CONFIG_HOME", ".config") + "/keys.json"
    config = folder("XDG_CONFIG_HOME", ".config") + "/config.json"
    downloads = folder("XDG_DATA_HOME", ".local/share") + "/downloads.sqlite"
    lastSearch = folder("XDG_STATE_HOME", ".local/state") + "/last-search.json"
    lastView = folder("XDG_STATE_HOME", ".local/state") + "/last-view.json"
    drafts = folder("XDG_STATE_HOME", ".local/state") + "/drafts"
    importReport = folder("XDG_STATE_HOME", ".local/state") + "/import-report.txt"
    cache = folder("XDG_CACHE_HOME", ".cache")
  }
}
