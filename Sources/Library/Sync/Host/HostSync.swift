import Platform

/// Syncs both ways with a `SyncServer` at the other end of a channel.
package final class HostSync {
  /// What each library lacks of the other.
  private struct Exchange {
    let coming: Batch
    let going: Batch

    var mayDeleteMany: Bool { coming.header.deletions.isLarge || going.header.deletions.isLarge }
  }

  /// A round can lead to repairs, which take another. Whatever is left after these goes with the next sync.
  private static let mostRounds: Int = 4
  private static let longestQuotation: Int = 400

  private let peer: Peer
  private let connection: SyncConnection
  private let host: String
  private var report: SyncReport = .init()
  private var outcome: MergeOutcome = .init()
  private var mode: MergeMode = .guarded

  package init(library: LibraryStore, channel: any SyncChannel, host: String) {
    peer = Peer(inbox: Inbox(library: library))
    connection = SyncConnection(channel)
    self.host = host.singleLine
  }

  package func run(_ options: SyncOptions) async throws(SyncError) -> SyncReport {
    do {
      try await greet(options)
      if options.isDryRun { _ = try await ask(SyncMessage(kind: .dryRun), for: .json) }
      for _ in 0..<Self.mostRounds {
        guard try await runRound(options) else { break }
      }
      return report
    } catch {
      throw SyncError(explain(error), done: report)
    }
  }

  private func greet(_ options: SyncOptions) async throws {
    await connection.greet(as: .client)
    let format: Int
    do {
      format = try await connection.readGreeting(of: .server, within: options.greetingPatience)
    } catch .cut {
      throw SyncError.Reason.noGreeting(printed: Self.quotation(of: connection.banner))
    }
    guard format == Batch.format else {
      guard format > Batch.format else { throw SyncError.Reason.olderBlossom(host: host) }
      throw SyncError.Reason.other(
        "The Blossom on \(host) is newer than this one, and syncs in another format. Update Blossom on this machine.")
    }
    guard let banner = Self.quotation(of: connection.banner).nonEmpty else { return }
    report.remarks.append(
      "Logging in to \(host) printed \(banner.quoted), which was passed over. It is likely from a shell's start-up file."
    )
  }

  /// Returns whether another round is needed.
  private func runRound(_ options: SyncOptions) async throws -> Bool {
    let exchange = try await findWhatEachLacks()
    if options.isDryRun || exchange.mayDeleteMany && mode == .guarded {
      var plan = report
      plan.came = try await peer.merge(exchange.coming, from: host, .preview, after: outcome).tally
      plan.went = try await send(exchange.going, as: .preview).tally
      if options.isDryRun {
        report = plan
        return false
      }
      if plan.deletesMany {
        guard options.mayDeleteMany(plan) else { throw SyncError.Reason.deletesMany(plan) }
        mode = .agreed
      }
    }
    outcome = try await peer.merge(exchange.coming, from: host, mode, after: outcome)
    report.came = outcome.tally
    report.warnings += outcome.warnings
    let kind: SyncMessage.Kind = if mode == .agreed { .agreedMerge } else { .merge }
    let far: SyncMessage.MergeAnswer = try await send(exchange.going, as: kind)
    report.went = far.tally
    if let warning = far.warning { report.warnings.append("On \(host): \(Self.quotation(of: warning))") }
    try await peer.inbox.prepareToSync()
    return outcome.hasAnswer || far.hasAnswer
  }

  /// Both batches are made before either is taken, so that each library sees the other's notes as they were.
  private func findWhatEachLacks() async throws -> Exchange {
    let theirs: [Int] = try await ask(SyncMessage(kind: .holdings), for: .json).decoded(as: [Int].self)
    let own: Checkpoint = try await peer.inbox.library.read { try $0.checkpoint(among: theirs) } ?? .start
    let pull = SyncMessage.Pull(holdings: try await peer.holdings(), own: own.token)
    let coming = try Batch(checking: await ask(SyncMessage(.pull, json: pull), for: .batch).body)
    return Exchange(
      coming: coming,
      going: try await peer.batch(forHolderOf: theirs, whoseCheckpointIs: coming.header.after))
  }

  private func send(_ batch: Batch, as kind: SyncMessage.Kind) async throws -> SyncMessage.MergeAnswer {
    let message: SyncMessage = try await ask(SyncMessage(kind: kind, body: batch.bytes), for: .json)
    let answer: SyncMessage.MergeAnswer = try message.decoded(as: SyncMessage.MergeAnswer.self)
    guard answer.tally.isSound else { throw BatchFault.invalid("impossible figures") }
    return answer
  }

  private func ask(_ question: SyncMessage, for kind: SyncMessage.Kind) async throws -> SyncMessage {
    await connection.send(question)
    let answer: SyncMessage = try await connection.receive()
    guard answer.kind != kind else { return answer }
    guard answer.kind == .error else { throw SyncConnection.Fault.stray(answer.kind.rawValue) }
    let words = String(decoding: answer.body.prefix(4 * Self.longestQuotation), as: UTF8.self)
    throw SyncError.Reason.other("On \(host): \(Self.quotation(of: words))")
  }

  private func explain(_ error: any Error) -> any Error {
    switch error {
    case SyncConnection.Fault.cut: return SyncError.Reason.cut
    case SyncConnection.Fault.tooLarge: return explain(BatchFault.tooLarge)
    case SyncConnection.Fault.stray(let text):
      return SyncError.Reason.other(
        "\(host) sent \(Self.quotation(of: text).quoted) where Blossom's answer was due. Keep whatever prints that, "
          + "such as a shell's start-up file, quiet when there is no terminal.")
    case let faulty as FaultyBatch: return explain(faulty.fault)
    case let fault as BatchFault:
      var message = "What \(host) sent \(fault.predicate), so none of it was taken."
      if fault == .notWhole { message += " Sync again, and see that nothing else there prints meanwhile." }
      return SyncError.Reason.other(message)
    default: return error
    }
  }

  private static func quotation(of text: String) -> String {
    String(text.singleLine.unicodeScalars.prefix(longestQuotation))
  }
}
