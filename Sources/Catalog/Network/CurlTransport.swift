import CCurl
import Platform

/// Runs transfers on libcurl's multi interface. Its thread starts with the first request and sleeps between them.
final class CurlTransport: Transport {
  struct Options: Sendable {
    var connectionsPerHost: Int
    /// A file of authorities to trust in place of the system's.
    var certificates: String?
    var secondsToConnect: Int = 8
    /// How long a request may go without a byte.
    var secondsOfSilence: Int = 10
  }

  private typealias Continuation = CurlPool.Continuation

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

  static let hasLibrary: Bool = {
    guard late_curl() != nil else { return false }
    blossom_curl_skip_cleanup_at_exit()
    return late_curl_global_init(Int(CURL_GLOBAL_ALL)) == CURLE_OK
  }()

  private let mailbox: Locked<Mailbox> = .init(Mailbox())
  private let options: Options

  init(_ options: Options) { self.options = options }

  deinit {
    mailbox.withLock {
      $0.isClosed = true
      $0.wake()
    }
  }

  func send(_ request: Request) async throws(CatalogError.Reason) -> Response {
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

  func proxyVariable(for url: String) -> String? {
    ProxyVariables.inUse(for: url, environment: ProcessInfo.processInfo.environment)
  }

  private func enqueue(_ id: Int, _ request: Request, continuation: Continuation) {
    mailbox.withLock { box in
      // Checked under the lock: a cancellation either shows here or is delivered after the request.
      guard !Task.isCancelled else { return continuation.resume(returning: .failure(.cancelled)) }
      box.starting.append((id, request, continuation))
      box.wake()
      guard !box.hasThread else { return }
      box.hasThread = true
      Threads.start { [mailbox, options] in Self.serve(mailbox, options) }
    }
  }

  private static func serve(_ mailbox: Locked<Mailbox>, _ options: Options) {
    guard hasLibrary else {
      return mailbox.withLock { box in
        for (_, _, continuation) in box.starting { continuation.resume(returning: .failure(.libraryMissing)) }
        box.starting = []
        box.hasThread = false
      }
    }
    let pool = CurlPool(options) { multi in mailbox.withLock { $0.multi = multi } }
    while true {
      let mail: Mailbox = mailbox.withLock { box in
        defer {
          box.starting = []
          box.cancelled = []
        }
        return box
      }
      if mail.isClosed { return }
      for (id, request, continuation) in mail.starting { pool.start(id, request, continuation: continuation) }
      for id in mail.cancelled { pool.cancel(id) }
      pool.work()
    }
  }
}
