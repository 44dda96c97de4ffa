import CCurl
import Platform

/// Runs transfers on libcurl's multi interface. Its thread starts with the first request and sleeps between them.
package final class CurlTransport: Transport {
  private typealias Continuation = CheckedContinuation<Result<Response, CatalogError.Reason>, Never>

  /// What other threads leave for the transport's own.
  private struct Mailbox {
    var lastID: Int = 0
    var starting: [(id: Int, request: Request, continuation: Continuation)] = []
    var cancelled: [Int] = []
    var hasThread: Bool = false
    var isClosed: Bool = false
    var multi: UnsafeMutableRawPointer?

    func wake() { if let multi { late_curl_multi_wakeup(multi) } }
  }

  private static let hasLibrary: Bool = {
    guard late_curl() != nil else { return false }
    blossom_curl_skip_cleanup_at_exit()
    return late_curl_global_init(Int(CURL_GLOBAL_ALL)) == CURLE_OK
  }()

  private let mailbox: Locked<Mailbox> = .init(Mailbox())
  private let connectionsPerHost: Int
  private let certificates: String?

  /// `certificates` is a file of authorities to trust in place of the system's.
  package init(connectionsPerHost: Int, certificates: String? = nil) {
    self.connectionsPerHost = connectionsPerHost
    self.certificates = certificates
  }

  deinit {
    mailbox.withLock {
      $0.isClosed = true
      $0.wake()
    }
  }

  package func send(_ request: Request) async throws(CatalogError.Reason) -> Response {
    let id: Int = mailbox.withLock {
      $0.lastID += 1
      return $0.lastID
    }
    return try await withTaskCancellationHandler {
      await withCheckedContinuation { enqueue(id, request, continuation: $0) }
    } onCancel: {
      mailbox.withLock {
        $0.cancelled.append(id)
        $0.wake()
      }
    }.get()
  }

  private func enqueue(_ id: Int, _ request: Request, continuation: Continuation) {
    mailbox.withLock { box in
      // Checked under the lock: a cancellation either shows here or is delivered after the request.
      guard !Task.isCancelled else { return continuation.resume(returning: .failure(.cancelled)) }
      box.starting.append((id, request, continuation))
      box.wake()
      guard !box.hasThread else { return }
      box.hasThread = true
      Threads.start { [mailbox, connectionsPerHost, certificates] in
        Self.serve(mailbox, connectionsPerHost: connectionsPerHost, certificates: certificates)
      }
    }
  }

  private static func serve(_ mailbox: Locked<Mailbox>, connectionsPerHost: Int, certificates: String?) {
    guard hasLibrary else {
      return mailbox.withLock { box in
        for (_, _, continuation) in box.starting { continuation.resume(returning: .failure(.libraryMissing)) }
        box.starting = []
        box.hasThread = false
      }
    }
    let multi: UnsafeMutableRawPointer? = late_curl_multi_init()
    defer { late_curl_multi_cleanup(multi) }
    blossom_curl_multi_set_number(multi, CURLMOPT_MAX_HOST_CONNECTIONS, connectionsPerHost)
    blossom_curl_multi_set_number(multi, CURLMOPT_MAXCONNECTS, 2 * connectionsPerHost)
    mailbox.withLock { $0.multi = multi }
    var active: [Int: (transfer: CurlTransfer, continuation: Continuation)] = [:]

    func finish(_ id: Int, _ code: CURLcode?) {
      guard let (transfer, continuation) = active.removeValue(forKey: id) else { return }
      let result: Result<Response, CatalogError.Reason> = code.map(transfer.result) ?? .failure(.cancelled)
      late_curl_multi_remove_handle(multi, transfer.handle)
      continuation.resume(returning: result)
    }

    while true {
      let mail: Mailbox = mailbox.withLock { box in
        defer {
          box.starting = []
          box.cancelled = []
        }
        return box
      }
      if mail.isClosed { return }
      for (id, request, continuation) in mail.starting {
        guard let transfer = CurlTransfer(request, certificates: certificates),
          late_curl_multi_add_handle(multi, transfer.handle) == CURLM_OK
        else {
          continuation.resume(returning: .failure(.unreachable))
          continue
        }
        active[id] = (transfer, continuation)
      }
      for id in mail.cancelled { finish(id, nil) }

      var count: Int32 = 0
      late_curl_multi_perform(multi, &count)
      while let message = late_curl_multi_info_read(multi, &count)?.pointee {
        if let id = active.first(where: { $0.value.transfer.handle == message.easy_handle })?.key {
          finish(id, message.data.result)
        }
      }
      late_curl_multi_poll(multi, .max)
    }
  }
}
