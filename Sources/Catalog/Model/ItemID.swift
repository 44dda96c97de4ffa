/// What an item is. Later versions may add cases.
public enum Kind: String, Codable, CaseIterable, Sendable {
  case movie, tv, video, photo, song
  /// These lead from a title's details to other pages, and are never saved.
  case person, season, episode

  /// Search's scopes.
  package static let searchable: [Kind] = saveable + [.person]
  package static let saveable: [Kind] = [.movie, .tv, .video, .photo, .song]

  package var isTitle: Bool { self == .movie || self == .tv }
}

/// An id such as `tmdb:movie:603`. It names its kind because TMDB gives one number to a movie and to a show.
public struct ItemID: Hashable, Sendable {
  /// Who gave out an id.
  public enum Source: String, CaseIterable, Sendable {
    case tmdb, imdb, tvmaze, starter, youtube, pexels, itunes
    /// An imported row that no service has matched yet.
    case local
  }

  public let source: Source
  public let kind: Kind
  public let key: String

  public init(_ source: Source, _ kind: Kind, _ key: String) {
    self.source = source
    self.kind = kind
    self.key = key
  }

  /// Keys go into the paths of addresses, so they hold only letters, digits, `-` and `_`.
  package static func isValid(key: some StringProtocol) -> Bool { isValid(keyBytes: Substring(key).utf8) }

  /// Judged on bytes, since an import checks several ids for each of its rows.
  package static func isValid(keyBytes: Substring.UTF8View) -> Bool {
    guard (1...120).contains(keyBytes.count) else { return false }
    return keyBytes.allSatisfy { byte in
      switch Unicode.Scalar(byte) {
      case "a"..."z", "A"..."Z", "0"..."9", "-", "_": true
      default: false
      }
    }
  }

  /// The text, if it is a valid key.
  static func validKey(_ text: String?) -> String? {
    guard let text, isValid(key: text) else { return nil }
    return text
  }
}

/// A season's key is its show's key, a hyphen and its number.
extension ItemID {
  var showKey: String { String(key.prefix { $0 != "-" }) }

  var seasonNumber: Int? { key.split(separator: "-").last.flatMap { Int($0) } }
}

extension ItemID: LosslessStringConvertible {
  public init?(_ text: String) {
    let bytes: String.UTF8View = text.utf8
    guard let first = bytes.firstIndex(of: UInt8(ascii: ":")), let last = bytes.lastIndex(of: UInt8(ascii: ":")),
      first < last, let source = Source(rawValue: String(Substring(bytes[..<first]))),
      let kind = Kind(rawValue: String(Substring(bytes[first..<last].dropFirst()))),
      case let key = bytes[last...].dropFirst(), Self.isValid(keyBytes: key)
    else { return nil }
    self.init(source, kind, String(Substring(key)))
  }

  public var description: String { "\(source.rawValue):\(kind.rawValue):\(key)" }
}

extension ItemID: CodedAsText {}
