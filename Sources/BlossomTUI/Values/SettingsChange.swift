import Catalog
import Platform
import Settings

/// What the user ticked and unticked on the page of services.
struct ServiceChoice: Sendable {
  let before: [String]
  let after: [String]
  let region: String

  /// The file may have been edited since the app read it, so only what was ticked or unticked is changed in it.
  func change(to file: Config) -> SettingsChange {
    let unticked = Set<String>(before.map(StreamingService.key)).subtracting(after.map(StreamingService.key))
    let kept = file.services.filter { !unticked.contains(StreamingService.key($0)) }
    let services = (kept + after.filter { !before.contains($0) }).uniqued(by: StreamingService.key)
    return SettingsChange(edits: SettingEdit.choosing(services, in: region), summary: Words.chose(services, in: region))
  }
}

/// Where the user is and what they subscribe to. Lists that were fetched under another choice are out of date.
struct StreamingChoice: Hashable {
  let region: String
  let services: [String]
}

/// A change that the app makes to config.json, and what to say once it is made.
struct SettingsChange: Equatable, Sendable {
  let edits: [SettingEdit]
  let summary: String

  func make(in path: String) -> Result<Config, SettingsError> {
    Result { () throws(SettingsError) in Config(file: try SettingsFile.edit(path, with: edits)) }
  }
}
