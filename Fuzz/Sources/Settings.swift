import Catalog
import Platform
import Settings

/// The same bytes as keys.json and as config.json.
func fuzzSettings(_ bytes: Bytes) {
  guard let file = try? SettingsFile(bytes: bytes, path: "settings.json") else { return }
  require(!Config(file: file).rows.isEmpty, "Home has rows")
  guard let keys = try? Keys(file: file, environment: [:]) else { return }
  require(keys.secrets.values.allSatisfy(\.isPrintable), "a key holds no controls")
}
