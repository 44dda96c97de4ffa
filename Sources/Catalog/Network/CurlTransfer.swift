import CCurl
import Platform

/// One request, and the libcurl handle that carries it. Only the transport's thread touches it.
final class CurlTransfer {
  let handle: UnsafeMutableRawPointer
  private let sizeLimit: Int
  private var headers: UnsafeMutablePointer<curl_slist>?
  private var body: Bytes = []

  init?(_ request: Request, certificates: String?) {
    guard let handle = late_curl_easy_init() else { return nil }
    self.handle = handle
    sizeLimit = request.sizeLimit
    for (name, value) in request.headers { headers = late_curl_slist_append(headers, "\(name): \(value.singleLine)") }

    set(CURLOPT_URL, request.url)
    set(CURLOPT_PROTOCOLS_STR, "http,https")
    set(CURLOPT_USERAGENT, "Blossom/\(Product.version)")
    set(CURLOPT_ACCEPT_ENCODING, "gzip")
    if let certificates { set(CURLOPT_CAINFO, certificates) }
    set(CURLOPT_HTTP_VERSION, Int(CURL_HTTP_VERSION_2TLS))
    // Waiting to share one HTTP/2 connection only pays where there can be one.
    if request.url.hasPrefix("https:") { set(CURLOPT_PIPEWAIT, 1) }
    set(CURLOPT_NOSIGNAL, 1)
    set(CURLOPT_CONNECTTIMEOUT, 8)
    set(CURLOPT_LOW_SPEED_LIMIT, 1)
    set(CURLOPT_LOW_SPEED_TIME, 10)
    set(CURLOPT_TIMEOUT, 60)
    set(CURLOPT_MAXFILESIZE, sizeLimit)
    blossom_curl_set_pointer(handle, CURLOPT_HTTPHEADER, headers)
    blossom_curl_set_pointer(handle, CURLOPT_WRITEDATA, Unmanaged.passUnretained(self).toOpaque())
    blossom_curl_set_writer(handle) { bytes, _, count, context in
      guard let context else { return 0 }
      let transfer: CurlTransfer = Unmanaged.fromOpaque(context).takeUnretainedValue()
      guard count <= transfer.sizeLimit - transfer.body.count else { return 0 }
      transfer.body += UnsafeRawBufferPointer(start: bytes, count: count)
      return count
    }
  }

  deinit {
    late_curl_easy_cleanup(handle)
    late_curl_slist_free_all(headers)
  }

  func result(after code: CURLcode) -> Result<Response, CatalogError.Reason> {
    switch code {
    case CURLE_OK:
      var response = Response(status: blossom_curl_status(handle), body: body)
      let wait: Int = blossom_curl_retry_after(handle)
      if wait > 0 { response.retryAfter = .seconds(min(wait, 86_400)) }
      response.redirect = blossom_curl_redirect(handle).map { String(cString: $0) }
      return .success(response)
    case CURLE_WRITE_ERROR, CURLE_FILESIZE_EXCEEDED: return .failure(.tooLarge)
    case CURLE_OPERATION_TIMEDOUT: return .failure(.timedOut)
    case CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE: return .failure(.untrustedCertificate)
    case CURLE_UNSUPPORTED_PROTOCOL, CURLE_URL_MALFORMAT: return .failure(.badAddress)
    case CURLE_BAD_CONTENT_ENCODING: return .failure(.unreadable)
    default: return .failure(.unreachable)
    }
  }

  private func set(_ option: CURLoption, _ value: Int) { blossom_curl_set_number(handle, option, value) }

  private func set(_ option: CURLoption, _ value: String) { blossom_curl_set_pointer(handle, option, value) }
}
