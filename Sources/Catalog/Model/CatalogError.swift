import Platform

/// Why a service gave no answer. `description` names the cause and the fix, and never holds a key.
public struct CatalogError: Error, Hashable, Sendable {
  /// Later versions may add cases.
  public enum Reason: Error, Hashable, Sendable {
    case unreachable, timedOut, untrustedCertificate, badRedirect, badAddress
    /// Offline by choice, with no copy in the cache.
    case notCached
    case keyMissing, keyRejected, keyNotAllowed, quotaSpent, rateLimited
    case notFound, unknownPlaylist
    /// YouTube's keyless feed gave nothing, as it now and then does for a playlist that exists.
    case noFeed
    case status(Int)
    case unreadable, tooLarge, nestedTooDeep, queryTooLong
    case libraryMissing, cancelled
  }

  public let reason: Reason
  package let service: Service
  /// The environment variable that names the proxy through which the service was not reached.
  var proxy: String?

  package init(_ reason: Reason, _ service: Service) {
    self.reason = reason
    self.service = service
  }

  /// The service was not reached, so the same request may well work later.
  package var isOutage: Bool {
    switch reason {
    case .unreachable, .timedOut, .notCached, .rateLimited, .noFeed, .status(500...): true
    default: false
    }
  }

  /// An outage, or perhaps a network that wants a sign-in, which answers with a page or a certificate of its own.
  package var mayBeOutage: Bool { isOutage || reason == .unreadable || reason == .untrustedCertificate }
}

extension CatalogError: CustomStringConvertible {
  public var description: String {
    let name: String = service.name
    // Its value may hold a password.
    if let proxy { return "Can't reach \(name) through the proxy in \(proxy). Check that variable, or unset it." }
    return switch reason {
    case .unreachable: "Can't reach \(name). Check your connection."
    case .timedOut: "\(name) took too long to answer. Check your connection."
    case .untrustedCertificate: "\(name)'s certificate is not trusted. Check your clock, proxy and ca-certificates."
    case .badRedirect: "\(name) redirected to an address that Blossom won't follow."
    case .badAddress: "The address for \(name) is not a valid http or https one. Check keys.json."
    case .notCached: "Offline, and this is not in the cache. Start without --offline to fetch it."
    case .keyMissing: "\(name) needs a free key from \(service.keyPage ?? name). Then run: blossom setup"
    case .keyRejected: "\(name) rejected the key. Run blossom setup to enter a new one."
    case .keyNotAllowed: "This key may not use \(name)'s API. Enable the API for it at \(service.keyPage ?? name)."
    case .quotaSpent: "Today's \(name) quota is spent. It resets at midnight Pacific Time."
    case .rateLimited: "\(name) is limiting requests. Wait a minute."
    case .notFound: "\(name) has nothing under that id or address."
    case .unknownPlaylist: "\(name) doesn't know this playlist. Check its id, and that it isn't private."
    case .noFeed: "\(name) gave no feed for this playlist. If that lasts, check its id, and that it isn't private."
    case .status(let code): "\(name) answered with an error (HTTP \(code)). Try again later."
    case .unreadable: "\(name)'s answer was unreadable. Does this network need a sign-in?"
    case .tooLarge: "\(name)'s answer was refused: it is over the size limit."
    case .nestedTooDeep: "\(name)'s answer was refused: it is nested over 64 deep."
    case .queryTooLong: "A search can hold at most 256 characters. Shorten it."
    case .libraryMissing: "Can't reach \(name), because libcurl is missing. \(LateLibrary.curl.remedy)"
    case .cancelled: "The request to \(name) was cancelled."
    }
  }
}
