import Catalog
import Library
import Media
import Platform
import Settings

/// The user's own videos, for the commands.
extension Workspace {
  var keeper: FileKeeper { FileKeeper(library: library, catalog: catalog, config: config, environment: environment) }

  /// Looks at hosts and servers. Nil stands for them all.
  func look(at places: [VideoPlace]? = nil, _ depth: RemotePlaces.Depth, forgetsOffline: Bool = false) async throws
    -> RemotePlaces.Report
  {
    let meter = ProgressMeter()
    defer { meter.clear() }
    var remote = RemotePlaces(keeper)
    remote.forgetsOffline = forgetsOffline
    remote.progress = { meter.show($0) }
    let names: [String] = try (places ?? remote.all()).compactMap(\.name)
    if !names.isEmpty { meter.announce("Asking \(names.joined(separator: ", "))") }
    return try await remote.look(at: places, depth)
  }

  func matchVideos() async throws {
    let meter = ProgressMeter()
    defer { meter.clear() }
    let failure: CatalogError? = try await keeper.matcher.run { done, total in
      meter.show("Matching", done: done, of: total)
    } describing: { done, total in
      meter.show("Fetching details and episodes", done: done, of: total)
    }
    meter.clear()
    if let failure { Console.warn("Some videos are left for the next scan to look up. \(failure)") }
  }

  /// For a command that is about to print or play what the user owns. It waits for no other machine.
  func catchUpWithFolders() async throws {
    guard let report = try await keeper.catchUp() else { return }
    if let loss = report.loss { Console.warn(loss) }
    try await matchVideos()
  }

  /// What servers brought to the diary, with a report for a whole history.
  func print(_ loggings: [ServerLogging]) throws {
    for logging in loggings where logging.isFirst || logging.report.viewings > 0 {
      try Console.print(logging.summary)
      guard logging.isFirst else { continue }
      try ImportAccount(report: logging.report, isDryRun: false, isOfFile: false).print(
        overflowingInto: paths.importReport)
    }
  }

  /// The folders, and then the other machines, are looked through again before it gives up.
  func copy(of id: TypedID, _ part: Subject.Part) async throws -> (title: OwnedTitle, copy: OwnedCopy) {
    var owned: OwnedTitle? = try await library.answer(OwnedItemQuery(id.itemID))
    if owned?.copy(for: part) == nil {
      try await catchUpWithFolders()
      owned = try await library.answer(OwnedItemQuery(id.itemID))
    }
    if owned?.copy(for: part) == nil, try !RemotePlaces(keeper).all().isEmpty {
      for trouble in try await look(.news).troubles { Console.warn(trouble) }
      try await matchVideos()
      owned = try await library.answer(OwnedItemQuery(id.itemID))
    }
    guard let owned else {
      let advice: String =
        if keeper.hasPlaces { "To see what you have: blossom list owned" } else { "blossom scan FOLDER adds some." }
      throw Failure("You have no file of \(id). \(advice)")
    }
    guard owned.item.kind == .tv || part == .whole else {
      throw Failure("\(owned.item.name.singleLine) is not a show.")
    }
    guard let copy = owned.copy(for: part) else {
      throw Failure("\(Words.whyNoCopy(of: owned, part)). To see what you have: blossom show \(id)")
    }
    return (owned, copy)
  }
}

extension LibraryStore {
  /// For a command that reads the diary, which would otherwise lack a play that could not be logged at the time.
  nonisolated func logWaitingPlaysAloud() async {
    guard hasShelf else { return }
    for news in await logWaitingPlays(within: .seconds(1)) {
      switch news {
      case .logged(_, let receipt), .moved(let receipt): if receipt.didChange { Console.warn(receipt.summary) }
      case .trouble(let words): Console.warn(words)
      case .progress, .waiting, .skipped: break
      }
    }
  }
}

extension Invocation {
  func absolutePath(_ typed: String) throws(UsageError) -> String {
    guard !typed.isEmpty else { throw UsageError("An argument is empty. Usage: \(command.usage)") }
    return typed.absolutePath(from: Environment.workingFolder, home: Environment.home(in: environment))
  }

  /// As `absolutePath`, unless it is on another machine.
  func videoPath(_ typed: String) throws(UsageError) -> String {
    guard VideoPlace(ofPath: typed) != .here, !Files.exists(typed) else { return try absolutePath(typed) }
    return if typed.hasSuffix("/") { String(typed.dropLast()) } else { typed }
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
