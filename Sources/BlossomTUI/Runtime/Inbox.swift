import Dispatch
import Platform

/// Carries messages from any thread to the main actor, in order. Those that arrive together come in one batch.
final class Inbox<Message: Sendable>: Sendable {
  private let waiting: Locked<[Message]> = Locked([])
  private let receive: @MainActor ([Message]) -> Void

  init(_ receive: @escaping @MainActor ([Message]) -> Void) { self.receive = receive }

  var count: Int { waiting.withLock { $0.count } }

  func post(_ message: Message) {
    let isFirst: Bool = waiting.withLock {
      $0.append(message)
      return $0.count == 1
    }
    guard isFirst else { return }
    DispatchQueue.main.async {
      let batch: [Message] = self.waiting.withLock { messages in
        defer { messages = [] }
        return messages
      }
      self.receive(batch)
    }
  }
}
