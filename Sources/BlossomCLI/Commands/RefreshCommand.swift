import Library
import Media
import Platform
import Settings

extension Command {
  /// Cron mails whatever is printed, so this prints only news and what has gone wrong, each only once.
  static let refresh: Command = .init(
    name: "refresh", summary: "with no screen: scan, ask your servers, sync, fetch details and print what is new"
  ) { invocation in
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    var failures: [String] = []
    // One step that fails is no reason to leave out the others.
    @MainActor func step(_ work: @MainActor () async throws -> Void) async {
      do { try await work() } catch { failures.append("\(error)") }
    }
    @MainActor func sync() async {
      guard let target = workspace.config.syncTarget(environment: invocation.environment) else { return }
      await step { try await syncUnattended(with: target, as: invocation) }
    }
    // What was taken back on another machine must be known before a server tells of it.
    if !workspace.catalog.setup.keys.servers.isEmpty { await sync() }
    await step {
      if let loss = try await workspace.keeper.catchUp()?.loss { Console.warn(loss) }
    }
    await step {
      for trouble in try await RemotePlaces(workspace.keeper).look(.news).newTroubles { Console.warn(trouble) }
    }
    await step {
      try await workspace.keeper.matcher.run()
      for case .trouble(let words) in await workspace.library.logWaitingPlays(within: .seconds(5)) {
        Console.warn(words)
      }
    }
    await sync()
    if !invocation.has(.offline) { _ = await Refresher(library: workspace.library, catalog: workspace.catalog).run() }
    await step {
      try await workspace.library.noteNews(services: workspace.config.services)
      for news in try await workspace.library.takeUntoldNews() { try Console.print(news.sentence) }
    }
    await step {
      try await Copier(workspace.keeper).run { news in
        if case .trouble(let words, isNew: true) = news { Console.warn(words) }
      }
    }
    guard failures.isEmpty else { throw Failure(failures.uniqued(by: \.self).joined(separator: "\n")) }
  }
}
