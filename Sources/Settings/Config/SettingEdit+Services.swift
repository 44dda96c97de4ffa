import Catalog

extension SettingEdit {
  package static func choosing(_ services: [String], in region: String) -> [SettingEdit] {
    [.set("services", to: "[\(services.map(quoted).joined(separator: ", "))]"), .set("region", to: quoted(region))]
  }
}
