import Catalog
import Platform

/// Tells a media server how far one of its items has been played, so that another screen can carry on.
///
/// A server takes any position near the end for a whole viewing. So it is told only of positions that were really played.
struct ServerReporter {
  private static let step: Duration = .seconds(10)
  /// How long a stop may hold up quitting.
  private static let patience: Duration = .seconds(3)

  let kind: ServerAccount.Kind
  private let latest: Locked<PlayingReport>
  private let wake: AsyncStream<Void>.Continuation
  private let sending: Task<Void, Never>
  private let ticking: Task<Void, any Error>
  private var hasEnded: Bool = false

  /// `fail` is called at most once.
  init(
    _ first: PlayingReport, isInParts: Bool, to server: any MediaServer, time: TimeSource,
    fail: @escaping @Sendable (ServerError) -> Void
  ) {
    let latest = Locked<PlayingReport>(first)
    let (wakings, wake) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
    kind = server.account.kind
    self.latest = latest
    self.wake = wake
    wake.yield()
    sending = Task.detached {
      var session = ReportingSession(startingAt: first, parts: isInParts ? nil : [], server: server)
      var hasFailed = false
      for await _ in wakings {
        do throws(ServerError) {
          let hadBegun: Bool = try await session.begin()
          let report: PlayingReport = latest.withLock { $0 }
          if hadBegun || report != first { try await session.send(report) }
          if report.state == .stopped { return }
        } catch {
          if !hasFailed { fail(error) }
          hasFailed = true
        }
      }
    }
    ticking = Task.detached {
      while true {
        try await time.sleep(Self.step)
        wake.yield()
      }
    }
  }

  func move(to position: Double) {
    if !hasEnded { latest.withLock { $0.position = position } }
  }

  func setPaused(_ isPaused: Bool) {
    guard !hasEnded else { return }
    latest.withLock { $0.state = isPaused ? .paused : .playing }
    wake.yield()
  }

  /// It has been watched. Nothing more is said before the stop, since each report of an end may count as a play.
  mutating func reachEnd() {
    hasEnded = true
    ticking.cancel()
    latest.withLock { $0.position = $0.length }
    wake.yield()
  }

  /// Returns a task that ends once the server has been told, or has had its time.
  func stop() -> Task<Void, Never> {
    ticking.cancel()
    latest.withLock { $0.state = .stopped }
    wake.yield()
    wake.finish()
    return Task.detached { [sending] in await TimeSource.system.wait(for: [sending], cancellingAfter: Self.patience) }
  }
}

/// What a server has been told. Each part of a film may be a play of its own there.
private struct ReportingSession {
  private let first: PlayingReport
  private let server: any MediaServer
  /// Nil until the server has been asked.
  private var parts: [ServerItem.Part]?
  private var open: (session: String, told: PlayingReport)?

  init(startingAt first: PlayingReport, parts: [ServerItem.Part]?, server: any MediaServer) {
    self.first = first
    self.parts = parts
    self.server = server
  }

  /// Returns whether it had begun already.
  mutating func begin() async throws(ServerError) -> Bool {
    guard open == nil else { return true }
    if parts == nil { parts = try await server.parts(ofItem: first.itemID) }
    let own: PlayingReport = parts?.report(onPartAt: first) ?? first
    open = (try await server.begin(own), own)
    return false
  }

  mutating func send(_ whole: PlayingReport) async throws(ServerError) {
    guard var (session, told) = open else { return }
    let own: PlayingReport = parts?.report(onPartAt: whole) ?? whole
    if own.itemID != told.itemID {
      let order: [String] = parts?.map(\.id).filter([own.itemID, told.itemID].contains) ?? []
      if order.last == own.itemID { told.position = told.length }
      told.state = .stopped
      try await server.send(told, session: session)
      session = try await server.begin(PlayingReport(itemID: own.itemID, position: 0, length: own.length))
    }
    open = (session, own)
    try await server.send(own, session: session)
  }
}
