import Catalog
import Platform

@testable import BlossomTUI

/// The same bytes as keys.json and as config.json.
func fuzzSettings(_ bytes: Bytes) {
  guard let file = try? SettingsFile(bytes: bytes, path: "settings.json") else { return }
  require(!Config(file: file).rows.isEmpty, "Home has rows")
  let inherited: String = "from-the-environment"
  guard let keys = try? Keys(file: file, isTrusted: false, environment: ["TMDB_API_KEY": inherited]) else { return }
  require(keys.secrets.values.allSatisfy(\.isPrintable), "a key holds no controls")
  let isWritten: Bool = file.members.contains { Keys.secret(from: $0.value.string) == inherited }
  if keys.secrets[.tmdbAPIKey] == inherited && !isWritten {
    require(keys.unusualAddress(for: .tmdbAPIKey) == nil, "an inherited key goes only to its own service")
  }
}
