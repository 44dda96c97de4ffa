import Dispatch

/// Lets one thread make the parts of some long work while another takes them, with at most one part waiting.
package final class Handover<Part: Sendable>: Sendable {
  private enum Message {
    case part(Part)
    case end((any Error)?)
  }

  private let slot: Locked<Message?> = .init(nil)
  private let isAbandoned: Locked<Bool> = .init(false)
  private let isEmpty: DispatchSemaphore = .init(value: 0)
  private let isFull: DispatchSemaphore = .init(value: 0)

  /// `make` runs on another thread. It returns once both have ended, and throws the first failure of either.
  package static func run(
    make: @escaping @Sendable (_ give: (Part) throws -> Void) throws -> Void, take: (Part) throws -> Void
  ) throws {
    let handover = Handover()
    DispatchQueue(label: "blossom.handover").async { handover.send(make) }
    try handover.receive(take)
  }

  /// The same, where it is `take` that runs on another thread.
  package static func run(
    make: (_ give: (Part) throws -> Void) throws -> Void, takeElsewhere take: @escaping @Sendable (Part) throws -> Void
  ) throws {
    let handover = Handover()
    let outcome = Locked<Result<Void, any Error>>(.success(()))
    let queue = DispatchQueue(label: "blossom.handover")
    queue.async {
      let result = Result<Void, any Error> { try handover.receive(take) }
      outcome.withLock { $0 = result }
    }
    handover.send(make)
    try queue.sync { try outcome.withLock { $0 }.get() }
  }

  private func send(_ make: (_ give: (Part) throws -> Void) throws -> Void) {
    do {
      try make { part in
        guard !isAbandoned.withLock({ $0 }) else { throw CancellationError() }
        put(.part(part))
      }
      put(.end(nil))
    } catch {
      put(.end(error))
    }
  }

  private func put(_ message: Message) {
    isEmpty.wait()
    slot.withLock { $0 = message }
    isFull.signal()
  }

  /// After a failure it goes on to the end, so that the other thread is not left waiting.
  private func receive(_ take: (Part) throws -> Void) throws {
    var failure: (any Error)?
    isEmpty.signal()
    while true {
      isFull.wait()
      let message: Message? = slot.withLock { $0.take() }
      isEmpty.signal()
      guard case .part(let part) = message else {
        if case .end(let theirs) = message, let first = failure ?? theirs { throw first }
        return
      }
      guard failure == nil else { continue }
      do { try take(part) } catch {
        failure = error
        isAbandoned.withLock { $0 = true }
      }
    }
  }
}
