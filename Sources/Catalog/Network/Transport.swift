import Platform

package struct Request: Hashable, Sendable {
  package var url: String
  package var headers: [String: String] = [:]
  /// The most bytes to accept, counted after decompression.
  package var sizeLimit: Int = Limits.replyBytes
  /// With one, even an empty one, it is a POST.
  package var body: String?

  var method: String { if body == nil { "GET" } else { "POST" } }
}

package struct Response: Sendable {
  package var status: Int
  package var body: Bytes
  package var retryAfter: Duration?
  /// The full address that a redirect points to.
  package var redirect: String?
  /// The `ETag`, by which the service can later say that nothing has changed.
  package var tag: String?

  package init(status: Int, body: Bytes = []) {
    self.status = status
    self.body = body
  }
}

/// The network: one request, with no retry and no redirect. Cancelling the task aborts the transfer.
package protocol Transport: Sendable {
  func send(_ request: Request) async throws(CatalogError.Reason) -> Response
  /// The environment variable, if any, that sends this address through a proxy.
  func proxyVariable(for url: String) -> String?
}

extension Transport {
  package func proxyVariable(for url: String) -> String? { nil }
}
