import Library
import Platform

/// Fetches what the user's own lists lack before they are printed. Whatever fails, they print from what is kept.
extension Workspace {
  /// The library, brought up to date for one scope if the settings and the services allow.
  static func library(for invocation: Invocation, refreshing scope: RefreshScope) async -> LibraryStore {
    do {
      let workspace: Workspace = try reportingWarnings(invocation)
      await workspace.refresh(scope)
      return workspace.library
    } catch {
      Console.warn("\(error)\nNothing was fetched, so this is what was kept.")
      return invocation.library
    }
  }

  func refresh(_ scope: RefreshScope) async {
    guard !catalog.setup.isOffline else { return }
    let meter = ProgressMeter()
    do {
      let left: Int = try await Refresher(library: library, catalog: catalog).bringUpToDate(scope) { done, total in
        let line: String = "Fetching details and episodes: \(done + 1) of \(total)"
        if done == 0 { meter.announce(line) } else { meter.show(line) }
      }
      meter.clear()
      if left > 0 { Console.warn("\(counted(left, "title")) could not be brought up to date. Using what was kept.") }
    } catch {
      meter.clear()
      Console.warn("Can't bring Downloads up to date. \(error)")
    }
  }
}
