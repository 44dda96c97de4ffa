import CCurl
import Platform

/// The transfers that are under way and the connections that they share. Only the transport's thread touches it.
final class CurlPool {
  typealias Continuation = CheckedContinuation<Result<Response, CatalogError.Reason>, Never>

  private struct Entry {
    let request: Request
    let transfer: CurlTransfer
    let continuation: Continuation
    /// Whether it may have been given a connection that was open before it began.
    let mayReuse: Bool

    var origin: String? { WebAddress.origin(of: request.url) }
  }

  /// Called with each multi handle that comes into use, and with nil before one is freed.
  private let announce: (UnsafeMutableRawPointer?) -> Void
  private let options: CurlTransport.Options
  private var multi: UnsafeMutableRawPointer?
  private var active: [Int: Entry] = [:]
  /// The hosts to which there may be an open connection.
  private var connected: Set<String?> = []

  init(_ options: CurlTransport.Options, announce: @escaping (UnsafeMutableRawPointer?) -> Void) {
    self.options = options
    self.announce = announce
    open()
  }

  deinit { close() }

  func start(_ id: Int, _ request: Request, continuation: Continuation) {
    guard let origin = WebAddress.origin(of: request.url) else {
      return continuation.resume(returning: .failure(.badAddress))
    }
    guard let transfer = CurlTransfer(request, options), late_curl_multi_add_handle(multi, transfer.handle) == CURLM_OK
    else { return continuation.resume(returning: .failure(.unreachable)) }
    active[id] = Entry(
      request: request, transfer: transfer, continuation: continuation, mayReuse: connected.contains(origin))
  }

  func cancel(_ id: Int) { finish(id, with: .failure(.cancelled)) }

  /// Does what can be done now, and then sleeps until there is more or the multi handle is woken.
  func work() {
    var count: Int32 = 0
    late_curl_multi_perform(multi, &count)
    var stalled: [Int] = []
    while let message = late_curl_multi_info_read(multi, &count)?.pointee {
      guard let (id, entry) = active.first(where: { $0.value.transfer.handle == message.easy_handle }) else { continue }
      if message.data.result == CURLE_OPERATION_TIMEDOUT {
        stalled.append(id)
      } else {
        if message.data.result == CURLE_OK { connected.insert(entry.origin) }
        finish(id, with: entry.transfer.result(after: message.data.result))
      }
    }
    guard stalled.isEmpty else { return recover(from: stalled) }
    late_curl_multi_poll(multi, .max)
  }

  private func recover(from stalled: [Int]) {
    var mustReconnect: Bool = false
    for id in stalled {
      guard let entry = active[id] else { continue }
      guard entry.transfer.wasSent else {
        giveUpConnecting(to: entry.origin)
        continue
      }
      mustReconnect = true
      // A connection that was good before and is silent now has most likely died with a change of network.
      if !entry.mayReuse || entry.transfer.hasHeardBack { finish(id, with: .failure(.timedOut)) }
    }
    if mustReconnect { reconnect() }
  }

  /// libcurl would let each request that waited to share the connection try in turn, and take as long again.
  private func giveUpConnecting(to origin: String?) {
    for (id, entry) in active where entry.origin == origin && !entry.transfer.wasSent {
      finish(id, with: .failure(.timedOut))
    }
  }

  /// libcurl goes on using an HTTP/2 connection whose requests time out, and can only be made to drop them all.
  private func reconnect() {
    let unfinished: [(key: Int, value: Entry)] = active.sorted { $0.key < $1.key }
    close()
    open()
    for (id, entry) in unfinished { start(id, entry.request, continuation: entry.continuation) }
  }

  private func finish(_ id: Int, with result: Result<Response, CatalogError.Reason>) {
    guard let entry = active.removeValue(forKey: id) else { return }
    late_curl_multi_remove_handle(multi, entry.transfer.handle)
    entry.continuation.resume(returning: result)
  }

  private func open() {
    multi = late_curl_multi_init()
    blossom_curl_multi_set_number(multi, CURLMOPT_MAX_HOST_CONNECTIONS, options.connectionsPerHost)
    blossom_curl_multi_set_number(multi, CURLMOPT_MAXCONNECTS, 2 * options.connectionsPerHost)
    announce(multi)
  }

  private func close() {
    announce(nil)
    for entry in active.values { late_curl_multi_remove_handle(multi, entry.transfer.handle) }
    active = [:]
    connected = []
    late_curl_multi_cleanup(multi)
  }
}
