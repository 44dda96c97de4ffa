import Platform

/// libcurl follows the proxy variables by itself, but does not say which one it used.
enum ProxyVariables {
  /// The name of the variable that sends this address through a proxy.
  static func inUse(for url: String, environment: [String: String]) -> String? {
    guard let host = URLComponents(string: url)?.host?.lowercased() else { return nil }
    let exceptions: String = environment["no_proxy"]?.nonEmpty ?? environment["NO_PROXY"] ?? ""
    for exception in exceptions.lowercased().split(whereSeparator: { $0 == "," || $0 == " " }) {
      let domain: Substring = exception.trimmingPrefix(".")
      if domain == "*" || host == domain || host.hasSuffix("." + domain) { return nil }
    }
    // libcurl ignores HTTP_PROXY in capitals.
    let own: [String] = if url.hasPrefix("https:") { ["https_proxy", "HTTPS_PROXY"] } else { ["http_proxy"] }
    return (own + ["all_proxy", "ALL_PROXY"]).first { environment[$0]?.nonEmpty != nil }
  }
}
