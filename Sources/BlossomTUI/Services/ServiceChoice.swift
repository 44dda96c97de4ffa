import Catalog
import Library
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
    let kept: [String] = file.services.filter { !unticked.contains(StreamingService.key($0)) }
    let services: [String] = (kept + after.filter { !before.contains($0) }).uniqued(by: StreamingService.key)
    return SettingsChange(edits: SettingEdit.choosing(services, in: region), summary: Words.chose(services, in: region))
  }
}
