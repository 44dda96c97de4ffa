import CCurl
import Platform

/// One request, and the libcurl handle that carries it. Only the transport's thread touches it.
final class CurlTransfer {
  let handle: UnsafeMutableRawPointer
  private let sizeLimit: Int
  private var headers: UnsafeMutablePointer<curl_slist>?
  private var body: Bytes = []
  private var tag: String?

  init?(_ request: Request, _ options: CurlTransport.Options) {
    guard let handle = late_curl_easy_init() else { return nil }
    self.handle = handle
    sizeLimit = request.sizeLimit
    headers = Self.prepare(handle, for: request, options)
    set(CURLOPT_ACCEPT_ENCODING, "gzip")
    if let body = request.body { set(CURLOPT_COPYPOSTFIELDS, body) }
    set(CURLOPT_HTTP_VERSION, Int(CURL_HTTP_VERSION_2TLS))
    // Waiting to share one HTTP/2 connection only pays where there can be one.
    if request.url.hasPrefix("https:") { set(CURLOPT_PIPEWAIT, 1) }
    set(CURLOPT_LOW_SPEED_TIME, options.secondsOfSilence)
    set(CURLOPT_TIMEOUT, 60)
    set(CURLOPT_MAXFILESIZE, sizeLimit)
    blossom_curl_set_pointer(handle, CURLOPT_WRITEDATA, Unmanaged.passUnretained(self).toOpaque())
    blossom_curl_set_writer(handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, context in
      guard let context else { return 0 }
      let transfer: CurlTransfer = Unmanaged.fromOpaque(context).takeUnretainedValue()
      guard count <= transfer.sizeLimit - transfer.body.count else { return 0 }
      transfer.body += UnsafeRawBufferPointer(start: bytes, count: count)
      return count
    }
    blossom_curl_set_pointer(handle, CURLOPT_HEADERDATA, Unmanaged.passUnretained(self).toOpaque())
    blossom_curl_set_writer(handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, context in
      guard let context else { return 0 }
      let transfer: CurlTransfer = Unmanaged.fromOpaque(context).takeUnretainedValue()
      transfer.read(header: String(decoding: UnsafeRawBufferPointer(start: bytes, count: count), as: UTF8.self))
      return count
    }
  }

  /// Sets what every request has. Returns its headers, which the caller frees once the handle is done with.
  static func prepare(_ handle: UnsafeMutableRawPointer, for request: Request, _ options: CurlTransport.Options)
    -> UnsafeMutablePointer<curl_slist>?
  {
    var headers: UnsafeMutablePointer<curl_slist>?
    for (name, value) in request.headers { headers = late_curl_slist_append(headers, "\(name): \(value.singleLine)") }
    blossom_curl_set_pointer(handle, CURLOPT_HTTPHEADER, headers)
    blossom_curl_set_pointer(handle, CURLOPT_URL, request.url)
    blossom_curl_set_pointer(handle, CURLOPT_USERAGENT, "Blossom/\(Product.version)")
    if let certificates = options.certificates { blossom_curl_set_pointer(handle, CURLOPT_CAINFO, certificates) }
    blossom_curl_set_number(handle, CURLOPT_NOSIGNAL, 1)
    blossom_curl_set_number(handle, CURLOPT_CONNECTTIMEOUT, options.secondsToConnect)
    blossom_curl_set_number(handle, CURLOPT_LOW_SPEED_LIMIT, 1)
    return headers
  }

  /// False for as long as it has no connection.
  var wasSent: Bool { blossom_curl_number(handle, CURLINFO_REQUEST_SIZE) > 0 }
  var hasHeardBack: Bool { status != 0 }
  private var status: Int { blossom_curl_number(handle, CURLINFO_RESPONSE_CODE) }

  deinit {
    late_curl_easy_cleanup(handle)
    late_curl_slist_free_all(headers)
  }

  func result(after code: CURLcode) -> Result<Response, CatalogError.Reason> {
    guard code == CURLE_OK else { return .failure(Self.reason(for: code)) }
    var response = Response(status: status, body: body)
    response.tag = tag
    let wait: Int = blossom_curl_retry_after(handle)
    if wait > 0 { response.retryAfter = .seconds(min(wait, 86_400)) }
    response.redirect = blossom_curl_redirect(handle).map { String(cString: $0) }
    return .success(response)
  }

  static func reason(for failure: CURLcode) -> CatalogError.Reason {
    switch failure {
    case CURLE_WRITE_ERROR, CURLE_FILESIZE_EXCEEDED: .tooLarge
    case CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE: .untrustedCertificate
    case CURLE_UNSUPPORTED_PROTOCOL, CURLE_URL_MALFORMAT: .badAddress
    case CURLE_BAD_CONTENT_ENCODING: .unreadable
    default: .unreachable
    }
  }

  private func read(header: String) {
    guard header.prefix(5).lowercased() == "etag:", header.utf8.count <= 256 else { return }
    tag = String(header.dropFirst(5)).singleLine.trimmed.nonEmpty
  }

  private func set(_ option: CURLoption, _ value: Int) { blossom_curl_set_number(handle, option, value) }

  private func set(_ option: CURLoption, _ value: String) { blossom_curl_set_pointer(handle, option, value) }
}
