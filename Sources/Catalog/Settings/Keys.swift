import Platform

/// The services' secrets and addresses.
package struct Keys: Sendable {
  package enum Secret: String, CaseIterable, Sendable {
    case tmdbAPIKey, youtubeAPIKey, pexelsAPIKey

    package var variable: String { rawValue.replacing("APIKey", with: "_API_KEY").uppercased() }

    package var service: Service {
      switch self {
      case .tmdbAPIKey: .tmdb
      case .youtubeAPIKey: .youTube
      case .pexelsAPIKey: .pexels
      }
    }

    /// The only address that it is sent to.
    var address: Address {
      switch self {
      case .tmdbAPIKey: .tmdbBaseURL
      case .youtubeAPIKey: .youtubeSearchURL
      case .pexelsAPIKey: .pexelsBaseURL
      }
    }
  }

  package enum Address: String, CaseIterable, Sendable {
    case tmdbBaseURL, tmdbImageURL, youtubeSearchURL, youtubeBaseURL
    case pexelsBaseURL, itunesBaseURL, tvmazeBaseURL, cinemetaBaseURL

    var standard: String {
      switch self {
      case .tmdbBaseURL: "https://api.themoviedb.org"
      case .tmdbImageURL: "https://image.tmdb.org/t/p"
      case .youtubeSearchURL: "https://www.googleapis.com/youtube/v3/search"
      case .youtubeBaseURL: "https://www.youtube.com"
      case .pexelsBaseURL: "https://api.pexels.com/v1"
      case .itunesBaseURL: "https://itunes.apple.com"
      case .tvmazeBaseURL: "https://api.tvmaze.com"
      case .cinemetaBaseURL: "https://v3-cinemeta.strem.io"
      }
    }
  }

  package var secrets: [Secret: String] = [:]
  var addresses: [Address: String] = [:]
  package private(set) var warnings: [String] = []

  package init() {}

  /// A file that merely lies in the current folder is not trusted: it could be anyone's, and send keys anywhere.
  package init(file: SettingsFile, isTrusted: Bool, environment: [String: String]) throws(SettingsError) {
    let values: [String: JSON]
    (values, warnings) = file.values(for: Secret.allCases.map(\.rawValue) + Address.allCases.map(\.rawValue))
    for address in Address.allCases {
      guard let value = values[address.rawValue], value.string?.trimmed != "" else { continue }
      // Falling back to the standard address would send requests where the user did not mean them to go.
      guard var url = value.address else {
        throw SettingsError("\(file.path): \(address.rawValue) must be an address such as \(address.standard)")
      }
      while url.hasSuffix("/") { url.removeLast() }
      addresses[address] = address == .tmdbBaseURL && url.hasSuffix("/3") ? String(url.dropLast(2)) : url
    }
    for secret in Secret.allCases {
      let written: JSON? = values[secret.rawValue]
      if let written, written.string == nil { warnings.append("\(file.path): put \(secret.rawValue) in quotes.") }
      secrets[secret] = Self.secret(from: written?.string)
      guard secrets[secret] == nil, let inherited = Self.secret(from: environment[secret.variable]) else { continue }
      if isTrusted || self[secret.address] == secret.address.standard {
        secrets[secret] = inherited
      } else {
        warnings.append(
          "\(secret.variable) is not used, since \(file.path) sets its address. To allow it: --keys \(file.path)")
      }
    }
  }

  package subscript(address: Address) -> String { addresses[address] ?? address.standard }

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
    let isPlaceholder: Bool =
      ["your", "<", "paste", "insert", "replace", "changeme", "placeholder", "todo"].contains(where: lowered.hasPrefix)
      || lowered.hasSuffix("here") && lowered.contains("key") || lowered.allSatisfy("x.…*-".contains)
    return isPlaceholder ? nil : text
  }
}
