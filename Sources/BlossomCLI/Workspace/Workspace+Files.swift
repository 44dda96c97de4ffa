import Catalog
import Library
import Media
import Platform
import Settings

/// The user's own videos, for the commands.
extension Workspace {
  var keeper: FileKeeper { FileKeeper(library: library, catalog: catalog, config: config, environment: environment) }

  func scanAndMatch(_ request: FileKeeper.ScanRequest) async throws -> FileKeeper.ScanReport {
    let meter = ProgressMeter()
    defer { meter.clear() }
    meter.announce("Looking through your folders")
    let report: FileKeeper.ScanReport = try await keeper.scan(request)
    let failure: CatalogError? = try await keeper.matcher.run { done, total in
      meter.show("Matching", done: done, of: total)
    } describing: { done, total in
      meter.show("Fetching details and episodes", done: done, of: total)
    }
    meter.clear()
    if let loss = report.loss { Console.warn(loss) }
    if let failure { Console.warn("Some videos are left for the next scan to look up. \(failure)") }
    return report
  }

  /// For a command that is about to print or play what the user owns.
  func catchUpWithFolders() async throws {
    guard !config.folders.isEmpty else { return }
    _ = try await scanAndMatch(FileKeeper.ScanRequest())
  }
}

extension LibraryStore {
  /// For a command that reads the diary, which would otherwise lack a play that could not be logged at the time.
  nonisolated func logWaitingPlaysAloud() async {
    guard hasShelf else { return }
    for news in await logWaitingPlays(within: .seconds(1)) {
      if case .logged(_, let receipt) = news, receipt.didChange { Console.warn(receipt.summary) }
      if case .trouble(let words) = news { Console.warn(words) }
    }
  }
}

extension Invocation {
  func absolutePath(_ typed: String) throws(UsageError) -> String {
    guard !typed.isEmpty else { throw UsageError("An argument is empty. Usage: \(command.usage)") }
    return typed.absolutePath(from: Environment.workingFolder, home: Environment.home(in: environment))
  }

  /// The options that another Blossom needs to work with the same settings, from any folder.
  var optionsToPassOn: [String] {
    var words: [String] = []
    for option in [Option.keys, .config] {
      if let path = self[option] {
        words.append("--\(option.name)=" + path.absolutePath(from: Environment.workingFolder))
      }
    }
    if let source = self[.source] { words.append("--source=" + source) }
    if has(.offline) { words.append("--offline") }
    return words
  }
}
