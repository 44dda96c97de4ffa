import Catalog
import Platform

/// A request as a server sees it.
package struct Call: Hashable, Sendable {
  /// Such as `http://127.0.0.1:8000`.
  package let origin: String
  /// The path and query, as sent.
  package let target: String
  /// By lower-case name.
  package let headers: [String: String]
  /// Nil for a GET.
  package var body: String?

  package var path: String { String(target.prefix { $0 != "?" }) }

  package var query: [String: String] { Self.parameters(in: target.drop { $0 != "?" }.dropFirst()) }

  /// As servers do, this reads `+` as a space.
  static func parameters(in text: Substring) -> [String: String] {
    let pairs = URLComponents(string: "?" + text.replacing("+", with: "%20"))?.queryItems ?? []
    return Dictionary(pairs.map { ($0.name, $0.value ?? "") }) { first, _ in first }
  }
}

package struct Reply: Sendable {
  package var status: Int
  package var body: Bytes
  package var headers: [String: String]

  package init(_ status: Int = 200, bytes: Bytes, headers: [String: String] = [:]) {
    (self.status, body, self.headers) = (status, bytes, headers)
  }

  package init(_ status: Int = 200, _ text: String = "", headers: [String: String] = [:]) {
    self.init(status, bytes: Bytes(text.utf8), headers: headers)
  }
}

/// What a server does with a request.
package enum Answer: Sendable {
  case reply(Reply)
  /// Over a socket, the connection is closed without a word, whatever the reason.
  case failure(CatalogError.Reason)

  package static func text(_ text: String) -> Answer { .reply(Reply(200, text)) }

  package static func status(_ status: Int, _ text: String = "", headers: [String: String] = [:]) -> Answer {
    .reply(Reply(status, text, headers: headers))
  }
}
