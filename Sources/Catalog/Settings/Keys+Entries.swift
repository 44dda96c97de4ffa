/// The entries of keys.json. Each source's folder declares its own.
extension Keys {
  /// A service's key.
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
    package static let allCases: [Address] = SourceList.standard.flatMap(\.addresses)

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
