import Catalog
import Platform

/// Matches imported rows, fills in missing details and pictures, and refreshes old ones.
package struct Upkeep: Sendable {
  private enum Outcome {
    case carryOn
    /// There is nothing to match titles against, though other items may still be served.
    case noLiveSource
    case stop
  }

  private let downloads: LibraryStore
  private let lookup: any TitleLookup
  private let pause: @Sendable (Duration) async throws -> Void

  package init(
    downloads: LibraryStore, lookup: any TitleLookup,
    pause: @escaping @Sendable (Duration) async throws -> Void = { try await Task.sleep(for: $0) }
  ) {
    (self.downloads, self.lookup, self.pause) = (downloads, lookup, pause)
  }

  /// Fetches what one item lacks, now. What cannot be had is left for `run`.
  package func complete(_ id: ItemID) async {
    var matcher: TitleMatcher = TitleMatcher(lookup)
    _ = await tend(id, with: &matcher)
  }

  /// Works through what is due, until none is left or a service cannot be used.
  /// It returns at once if another process is at it, so that together they keep to the services' rates.
  package func run() async {
    guard (try? await downloads.nextDue(includingUnmatched: true)) != nil,
      let lock = try? FileLock(downloads.location.path + ".upkeep")
    else { return }
    defer { lock.release() }
    var matcher: TitleMatcher = TitleMatcher(lookup)
    var canMatch: Bool = true
    while !Task.isCancelled, let id = try? await downloads.nextDue(includingUnmatched: canMatch) {
      switch await tend(id, with: &matcher) {
      case .carryOn: break
      case .noLiveSource: canMatch = false
      case .stop: return
      }
      // Twice the least wait, which leaves half of each allowance to the user.
      let wait: Duration = matcher.pace.settle() * 2
      do { if wait > .zero { try await pause(wait) } } catch { return }
    }
  }

  private func tend(_ id: ItemID, with matcher: inout TitleMatcher) async -> Outcome {
    do {
      guard let chore = try await downloads.chore(for: id) else { return .stop }
      var answer: TitleMatcher.Answer?
      if chore.item.isUnmatched { answer = try await matcher.match(chore.item) }
      if case .found(let match) = answer {
        try await downloads.identify(id, as: match)
        answer = nil
      }
      if answer == .ambiguous && chore.item.standing == .placeholder { try await downloads.noteAmbiguity(of: id) }
      if answer == nil || chore.item.standing == .starter { try await fill(id, pace: &matcher.pace) }
      if answer == .noLiveSource { return .noLiveSource }
      try await downloads.record(answer == nil ? .done : .failed, for: id)
      return .carryOn
    } catch let error as CatalogError where error.reason != .cancelled && !Task.isCancelled {
      let isOverLimit: Bool = error.reason == .rateLimited || error.reason == .quotaSpent
      let attempt: LibraryStore.Attempt = error.stopsWork ? .putOff(isOverLimit ? 900 : 0) : .failed
      do { try await downloads.record(attempt, for: id) } catch { return .stop }
      return error.stopsWork ? .stop : .carryOn
    } catch {
      return .stop
    }
  }

  /// One part that fails does not cost the others. Its error is thrown at the end.
  private func fill(_ id: ItemID, pace: inout Restraint) async throws {
    var failure: CatalogError?
    if let chore = try await downloads.chore(for: id), chore.detailExpiry <= downloads.now() {
      pace.count(chore.item.kind)
      do { try await downloads.refresh(id, with: lookup.detail(of: chore.item)) } catch let error as CatalogError {
        failure = error
      }
    }
    guard let chore = try await downloads.chore(for: id) else { return }
    for picture in Set(chore.item.pictures) where chore.expiry(of: picture) <= downloads.now() {
      try Task.checkCancellation()
      pace.countPicture()
      do { try await downloads.keep(lookup.pictureToKeep(picture), as: picture, for: id) } catch let error
        as CatalogError
      {
        if failure?.stopsWork != true { failure = error }
      }
    }
    if let failure { throw failure }
  }
}

extension CatalogError {
  /// The next request would fail in the same way, whatever it asked for.
  var stopsWork: Bool {
    switch reason {
    case .keyMissing, .keyRejected, .keyNotAllowed, .quotaSpent, .untrustedCertificate, .badAddress, .cancelled: true
    default: isOutage
    }
  }
}
