/// A service's key, and where it goes in a request.
enum Credential: Sendable {
  case query(name: String, secret: String)
  case authorization(prefix: String, secret: String)

  var secret: String {
    switch self {
    case .query(_, let secret), .authorization(_, let secret): secret
    }
  }

  func sign(_ request: inout Request) {
    switch self {
    case .query(let name, let secret): request.url = WebAddress.make(request.url, "", [(name, secret)])
    case .authorization(let prefix, let secret): request.headers["Authorization"] = prefix + secret
    }
  }

  func redact(_ text: String) -> String {
    text.replacing(WebAddress.escape(secret), with: "REDACTED").replacing(secret, with: "REDACTED")
  }
}
