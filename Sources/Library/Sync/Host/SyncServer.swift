import Platform

/// The far end of a sync. It only answers.
package final class SyncServer {
  private var peer: Peer
  private let connection: SyncConnection
  private let clientName: String
  private var hasGreeted: Bool = false
  /// A later round adds to the same change.
  private var outcome: MergeOutcome = .init()

  /// The history calls the other library by `clientName`.
  package init(library: LibraryStore, channel: any SyncChannel, clientName: String) {
    peer = Peer(inbox: Inbox(library: library))
    connection = SyncConnection(channel)
    self.clientName = clientName
  }

  /// Answers one message. False once there will be no more.
  package func answerNext() async -> Bool {
    guard hasGreeted else {
      hasGreeted = true
      await connection.greet(as: .server)
      do { return try await connection.readGreeting(of: .client) == Batch.format } catch { return false }
    }
    do {
      await connection.send(try await answer(connection.receive()))
      return true
    } catch SyncConnection.Fault.cut {
      return false
    } catch {
      await connection.send(SyncMessage(kind: .error, body: Bytes(Self.words(for: error).utf8)))
      return false
    }
  }

  private func answer(_ message: SyncMessage) async throws -> SyncMessage {
    switch message.kind {
    case .dryRun:
      peer = Peer(inbox: Inbox(library: peer.inbox.library.rehearsal()))
      return try SyncMessage(.json, json: true)
    case .holdings: return try await SyncMessage(.json, json: peer.holdings())
    case .pull:
      let pull = try message.decoded(as: SyncMessage.Pull.self)
      let batch = try await peer.batch(forHolderOf: pull.holdings, whoseCheckpointIs: pull.own)
      return SyncMessage(kind: .batch, body: batch.bytes)
    case .preview: return try await merge(message.body, .preview)
    case .merge: return try await merge(message.body, .guarded)
    case .agreedMerge: return try await merge(message.body, .agreed)
    case .batch, .json, .error: throw SyncConnection.Fault.stray(message.kind.rawValue)
    }
  }

  private func merge(_ bytes: Bytes, _ mode: MergeMode) async throws -> SyncMessage {
    let round: MergeOutcome = try await peer.merge(
      Batch(checking: bytes), from: clientName, mode, after: outcome)
    if mode != .preview { outcome = round }
    let warning: String? = round.warnings.joined(separator: " ").nonEmpty
    let answer = SyncMessage.MergeAnswer(tally: round.tally, hasAnswer: round.hasAnswer, warning: warning)
    return try SyncMessage(.json, json: answer)
  }

  private static func words(for error: any Error) -> String {
    switch error {
    case let faulty as FaultyBatch: words(for: faulty.fault)
    case let fault as BatchFault: "What arrived \(fault.predicate), so none of it was taken."
    case SyncConnection.Fault.tooLarge: words(for: BatchFault.tooLarge)
    case is SyncConnection.Fault: words(for: BatchFault.notWhole)
    default: SyncError(error, done: SyncReport()).description
    }
  }
}
