import Platform

/// The services' secrets and addresses.
package struct Keys: Sendable {
  package var secrets: [Secret: String] = [:]
  var addresses: [Address: String] = [:]
  package private(set) var servers: [ServerAccount] = []
  /// The file that they were read from.
  package private(set) var path: String?
  package private(set) var warnings: [String] = []

  package init() {}

  /// The environment gives only the secrets that the file lacks.
  package init(file: SettingsFile, environment: [String: String]) throws(SettingsError) {
    let names: [String] = Secret.allCases.map(\.rawValue) + Address.allCases.map(\.rawValue) + [ServerAccount.setting]
    let settings: (values: [String: JSON], warnings: [String]) = file.values(for: names)
    warnings = settings.warnings
    path = file.path
    for (index, written) in (settings.values[ServerAccount.setting]?.list ?? []).enumerated() {
      do throws(SettingsError) {
        let server = try ServerAccount(written)
        guard !servers.contains(where: { $0.name == server.name }) else { throw SettingsError("another has its name") }
        servers.append(server)
      } catch {
        warnings.append("\(file.path): server \(index + 1) is left out, since \(error). Or run: blossom connect")
      }
    }
    for address in Address.allCases {
      guard let value = settings.values[address.rawValue], value.string?.trimmed != "" else { continue }
      // Falling back to the standard address would send requests where the user did not mean them to go.
      guard let url = value.address else {
        throw SettingsError("\(file.path): \(address.rawValue) must be an address such as \(address.standard)")
      }
      addresses[address] = address.normalized(url)
    }
    for secret in Secret.allCases {
      let written: JSON? = settings.values[secret.rawValue]
      if let written, written.string == nil { warnings.append("\(file.path): put \(secret.rawValue) in quotes.") }
      secrets[secret] = Self.secret(from: written?.string) ?? Self.secret(from: environment[secret.variable])
    }
  }

  package subscript(address: Address) -> String { addresses[address] ?? address.standard }

  /// The key for a request that can't be made without one.
  func require(_ secret: Secret) throws(CatalogError) -> String {
    guard let key = secrets[secret] else { throw CatalogError(.keyMissing, secret.service) }
    return key
  }

  /// The host that a key goes to, where that is not its service's own. Any user name and password are left out.
  package func unusualAddress(for secret: Secret) -> String? {
    guard let origin = WebAddress.origin(of: self[secret.address]),
      origin != WebAddress.origin(of: secret.address.standard)
    else { return nil }
    return WebAddress.withoutPassword(origin)
  }

  /// Nil for what is empty or a placeholder.
  package static func secret(from text: String?) -> String? {
    guard var text = text?.singleLine else { return nil }
    if text.lowercased().hasPrefix("bearer ") { text.removeFirst("bearer ".count) }
    let lowered: String = text.lowercased()
    let openings: [String] = ["your", "<", "paste", "insert", "replace", "changeme", "placeholder", "todo"]
    if openings.contains(where: lowered.hasPrefix) { return nil }
    if lowered.hasSuffix("here") && lowered.contains("key") { return nil }
    if lowered.allSatisfy("x.…*-".contains) { return nil }
    return text
  }

  /// A service's key. Each source's folder declares its own, and its address.
  package struct Secret: CaseIterable, CustomStringConvertible, Hashable, Sendable {
    package static let allCases: [Secret] = SourceList.standard.compactMap(\.secret)

    /// Its name in keys.json.
    package let rawValue: String
    /// The environment variable that fills in for it.
    package let variable: String
    package let service: Service
    /// What the user gets for it.
    package let purpose: String
    /// The only address that it is sent to.
    let address: Address

    package var description: String { rawValue }

    package static func == (left: Secret, right: Secret) -> Bool { left.rawValue == right.rawValue }

    package func hash(into hasher: inout Hasher) { hasher.combine(rawValue) }
  }

  /// An address that the user may replace, as with a proxy or a mirror.
  package struct Address: CaseIterable, CustomStringConvertible, Hashable, Sendable {
    package static let allCases: [Address] = SourceList.standard.flatMap(\.addresses) + [.plexAccountURL]

    /// Its name in keys.json.
    package let rawValue: String
    let standard: String
    /// An ending that the source adds itself, and that people copy from the service's documentation.
    var impliedSuffix: String = ""

    package var description: String { rawValue }

    /// The address as the source expects it, from one that the user wrote.
    func normalized(_ written: String) -> String {
      var url: String = written
      while url.hasSuffix("/") { url.removeLast() }
      if url.hasSuffix(impliedSuffix) { url.removeLast(impliedSuffix.count) }
      return url
    }
  }
}
