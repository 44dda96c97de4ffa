import CCurl
import Platform

/// One request for a file from some byte on, whose body is handed over as it comes. It blocks its thread.
final class CurlStream {
  struct Head {
    let status: Int
    /// By their names in lower case.
    let fields: [String: String]
  }

  private static let secondsOfSilence: Int = 30

  private let handle: UnsafeMutableRawPointer
  private var headers: UnsafeMutablePointer<curl_slist>?
  private var fields: [String: String] = [:]
  private let isWanted: () -> Bool
  private let take: (Head, UnsafeRawBufferPointer) -> Bool

  /// `take` gets each piece of the body, and returns whether to go on.
  init?(
    _ request: Request, options: CurlTransport.Options, isWanted: @escaping () -> Bool,
    take: @escaping (Head, UnsafeRawBufferPointer) -> Bool
  ) {
    guard CurlTransport.hasLibrary, let handle = late_curl_easy_init() else { return nil }
    self.handle = handle
    self.isWanted = isWanted
    self.take = take
    headers = CurlTransfer.prepare(handle, for: request, options)
    blossom_curl_set_number(handle, CURLOPT_LOW_SPEED_TIME, Self.secondsOfSilence)
    blossom_curl_set_number(handle, CURLOPT_BUFFERSIZE, 1 << 18)
    blossom_curl_set_number(handle, CURLOPT_NOPROGRESS, 0)
    for option in [CURLOPT_WRITEDATA, CURLOPT_HEADERDATA, CURLOPT_XFERINFODATA] {
      blossom_curl_set_pointer(handle, option, Unmanaged.passUnretained(self).toOpaque())
    }
    blossom_curl_set_writer(handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, context in
      guard let stream = context.map({ Unmanaged<CurlStream>.fromOpaque($0).takeUnretainedValue() }) else { return 0 }
      return if stream.take(stream.head, UnsafeRawBufferPointer(start: bytes, count: count)) { count } else { 0 }
    }
    blossom_curl_set_writer(handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, context in
      guard let stream = context.map({ Unmanaged<CurlStream>.fromOpaque($0).takeUnretainedValue() }) else { return 0 }
      stream.read(header: String(decoding: UnsafeRawBufferPointer(start: bytes, count: count), as: UTF8.self))
      return count
    }
    blossom_curl_set_watcher(handle) { context, _, _, _, _ in
      guard let stream = context.map({ Unmanaged<CurlStream>.fromOpaque($0).takeUnretainedValue() }) else { return 1 }
      return if stream.isWanted() { 0 } else { 1 }
    }
  }

  deinit {
    late_curl_easy_cleanup(handle)
    late_curl_slist_free_all(headers)
  }

  var head: Head { Head(status: blossom_curl_number(handle, CURLINFO_RESPONSE_CODE), fields: fields) }

  var redirect: String? { blossom_curl_redirect(handle).map { String(cString: $0) } }

  /// Nil if the body came to its end, or was not wanted to.
  func run() -> CatalogError.Reason? {
    let code: CURLcode = late_curl_easy_perform(handle)
    guard ![CURLE_OK, CURLE_WRITE_ERROR, CURLE_ABORTED_BY_CALLBACK].contains(code) else { return nil }
    return CurlTransfer.reason(for: code)
  }

  private func read(header: String) {
    guard fields.count < 200, let colon = header.firstIndex(of: ":") else { return }
    fields[header[..<colon].lowercased()] = String(header[colon...].dropFirst().prefix(200)).singleLine
  }
}
