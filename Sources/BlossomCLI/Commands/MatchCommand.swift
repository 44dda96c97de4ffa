import Catalog
import Library
import Media
import Platform

extension Command {
  private static let firstEpisode: Option = .init(
    name: "episode", value: Parameter(placeholder: "S2E4"), summary: "the episode that a file, or a folder's first, is")

  static let match: Command = .init(
    name: "match", summary: "say which title a saved one, a file or a show's folder really is",
    argument: Parameter(placeholder: "TITLE|PATH"), secondArgument: Parameter(placeholder: "NEW-TITLE"),
    options: [firstEpisode]
  ) { invocation in
    guard let new = TitleArgument(invocation.secondArgument) else {
      throw UsageError(
        "\(invocation.secondArgument.quoted) is not an id. blossom search prints them, as tmdb:movie:603.")
    }
    var finder = NameFinder(invocation: invocation)
    // The title that is to be corrected often has the very name of the right one.
    finder.passesOverOwn = true
    let newID: TypedID = try await finder.id(of: new)
    let typed: TypedID? = TypedID(invocation.argument)
    let path: String = try invocation.videoPath(invocation.argument)
    var isPath = typed == nil && (Files.exists(path) || invocation.argument.contains("/") || VideoFiles.isVideo(path))
    if isPath && !Files.exists(path) {
      // A name can have a slash too.
      let name = TypedName(invocation.argument, today: Day(localAt: Date()))
      isPath = try await invocation.library.answer(NamedTitlesQuery(name, among: .saved)).named.isEmpty
    }
    if isPath || typed?.itemID.videoKey != nil { return try await matchFiles(to: newID, invocation) }
    guard !invocation.has(firstEpisode) else { throw UsageError("--episode goes with a file or a folder.") }
    let id: TypedID = try await NameFinder(invocation: invocation, scope: .saved).onlyID()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    guard let item = try await workspace.library.savedItems([id]).first else { return }
    let found: FoundItem = try await workspace.find(newID)
    try await workspace.make(.match(item, to: Addition(found.item, found.detail)), to: [found])
  }

  private static func matchFiles(to id: TypedID, _ invocation: Invocation) async throws {
    let episode: EpisodeReference? = invocation[firstEpisode].flatMap(EpisodeReference.init)
    guard episode != nil || !invocation.has(firstEpisode) else { throw UsageError("--episode takes one such as S2E4.") }
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let library: LibraryStore = workspace.library
    let lots: [VideoLot] = try await workspace.lots(named: invocation)
    guard episode == nil || lots.count == 1 else { throw Failure("--episode takes one file, or one season's folder.") }
    let item: Item = try await workspace.find(id).item
    guard episode == nil || item.kind == .tv else { throw Failure("\(item.name.singleLine) is not a show.") }
    for lot in lots {
      try Console.conclude(try await library.apply(.files(.match(lot, to: item))))
      if let failure = try await workspace.keeper.matcher.run(forVideo: lot.videos.first?.key) {
        Console.warn("Its details and episodes are left for the next scan. \(failure)")
      }
      if let episode { try Console.conclude(try await library.apply(.files(.place(lot, startingAt: episode)))) }
      var unplaced = 0
      for video in lot.videos where try await library.answer(FileQuery(.key(video.key)))?.video.doubt == .unplaced {
        unplaced += 1
      }
      if unplaced > 0 {
        Console.warn("No episode fits \(counted(unplaced, "file")). Name the first with --episode S2E4.")
      }
    }
    await library.logWaitingPlaysAloud()
  }
}

extension Workspace {
  /// Refuses a folder that holds several titles, since one slip would make them all one.
  fileprivate func lots(named invocation: Invocation) async throws -> [VideoLot] {
    if let card = TypedID(invocation.argument)?.itemID {
      guard let found = try await library.answer(LotsQuery(Item(id: card, name: ""))) else {
        throw Failure("\(card) is not among your files. To see them: blossom list unmatched")
      }
      return [found.first]
    }
    let path: String = try invocation.videoPath(invocation.argument)
    if Files.exists(path) && !config.folders.isEmpty { _ = try await keeper.scan() }
    let lots: [VideoLot] = try await library.answer(VideosQuery(at: path))
    guard !lots.isEmpty else {
      guard Files.exists(path) || VideoPlace(ofPath: path) != .here else {
        throw UsageError("\(invocation.argument.quoted) is not an id, a file or a folder. blossom list prints ids.")
      }
      throw Failure("Your folders have no film or episode at \(path.singleLine). To add one: blossom scan FOLDER")
    }
    let isOneShow =
      lots.allSatisfy { $0.reading.kind == .tv } && Set(lots.compactMap(\.title?.id)).count <= 1
      && !(config.folderPaths(environment: environment) + config.hostFolders).contains { $0.isAtOrBelow(path) }
    guard isOneShow || Set(lots.map(\.reading.id)).count == 1 else {
      let names: String = lots.map(\.reading.name.quoted).uniqued(by: \.self).prefix(3).joined(separator: ", ")
      throw Failure("\(path.singleLine) holds several titles, such as \(names). Name one's file or folder.")
    }
    return lots
  }
}
