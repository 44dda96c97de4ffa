import Dispatch
import Glibc

/// Calls back on the main actor whenever a descriptor is readable, until it is dropped.
///
/// A dispatch source would wake one thread to wake another. This thread runs the callback itself while the main queue
/// is idle, which takes that hand-over out of every key press.
@MainActor
package final class ReadWatch {
  /// Closing this end of a pipe ends the thread.
  private let stopWriter: Int32
  private let onReadable: @MainActor () -> Void

  package init?(_ descriptor: Int32, onReadable: @escaping @MainActor () -> Void) {
    guard let ends = try? PipeEnds() else { return nil }
    stopWriter = ends.writer
    self.onReadable = onReadable
    Threads.start { [weak self, stopReader = ends.reader] in
      defer { close(stopReader) }
      var requests: [pollfd] = [stopReader, descriptor].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
      while requests[0].revents == 0 {
        guard poll(&requests, 2, -1) > 0, requests[0].revents == 0 else { continue }
        DispatchQueue.main.sync { MainActor.assumeIsolated { self?.onReadable() } }
      }
    }
  }

  deinit { close(stopWriter) }
}
