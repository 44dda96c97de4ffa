import Platform

/// A web address as people paste it, with or without its scheme, in the parts that a source needs to recognise it.
struct PastedAddress {
  let path: [String]
  private let host: String
  private let query: [URLQueryItem]

  init?(_ text: String) {
    var typed: String = text.trimmed
    guard typed.contains("/"), !typed.contains(" ") else { return nil }
    if !typed.contains("://") { typed = "https://" + typed }
    guard let parts = URLComponents(string: typed),
      ["http", "https"].contains(parts.scheme?.lowercased()),
      let host = parts.host?.lowercased()
    else { return nil }
    self.host = host
    path = parts.path.split(separator: "/").map(String.init)
    query = parts.queryItems ?? []
  }

  func isOn(_ site: String) -> Bool { host == site || host.hasSuffix("." + site) }

  func parameter(_ name: String) -> String? { query.first { $0.name == name }?.value }
}
