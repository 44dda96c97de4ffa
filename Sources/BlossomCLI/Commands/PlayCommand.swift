import Catalog
import Library
import Media
import Platform
import Settings

extension Command {
  private static let onwards: Option = .init(name: "all", summary: "play on through the show")
  private static let connection: Option = .init(
    name: "mpv-ipc-fd", value: Parameter(placeholder: "N"), summary: "the connection that mpv gives its script")
  private static let anyFile: Option = .init(name: "any-file", summary: "also files outside your folders")

  static let play: Command = .init(
    name: "play", summary: "play or resume one of your films or episodes, and log it",
    argument: Parameter(placeholder: "ID|FILE"),
    secondArgument: Parameter(placeholder: "S2E4|next", choices: ["next"], count: .any), options: [onwards]
  ) { invocation in
    let part: Subject.Part = try Subject.Part(typed: invocation.secondArgument)
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    await workspace.library.logWaitingPlaysAloud()
    let shell = ShellScreening(workspace: workspace)
    let path: String = try invocation.absolutePath(invocation.argument)
    if let id = TypedID(invocation.argument), !Files.isRegularFile(path) {
      let (title, copy) = try await workspace.copy(of: id, part)
      return try await shell.play(invocation.has(onwards) ? title.run(from: copy) : [copy])
    }
    guard Files.isRegularFile(path) else {
      throw Failure("\(invocation.argument.quoted) is neither a file nor an id. blossom list owned prints the ids.")
    }
    guard part == .whole else { throw UsageError("An episode goes with a show's id, and not with a file.") }
    guard let file = try await workspace.keeper.file(at: path, anywhere: true) else {
      Console.warn("This is no film or episode, so it is not logged.")
      return try await shell.play(path: path)
    }
    var run: [OwnedCopy] = [file.copy]
    if invocation.has(onwards), let item = file.item,
      let owned = try await workspace.library.answer(OwnedQuery([item]))[item.id]
    {
      run = owned.run(from: file.copy)
    }
    try await shell.play(run)
  }

  static let follow: Command = .init(
    name: "follow", summary: "resume and log what an mpv plays; the script of setup --mpv runs this",
    options: [connection, anyFile]
  ) { invocation in
    guard let socket = invocation[connection].flatMap({ Int32($0) }).flatMap(UnixSocket.init(inherited:)) else {
      throw UsageError("Only mpv can start this. To set that up: blossom setup --mpv")
    }
    let mpv = MPV(socket)
    do {
      var follower = Follower(mpv, keeper: try Workspace(invocation).keeper, takesAnyFile: invocation.has(anyFile)) {
        news in
        switch news {
        case .progress, .skipped: break
        case .logged(_, let receipt): mpv.show("Blossom: " + receipt.summary)
        case .waiting(let play): mpv.show("Blossom: \(play.name) is not logged until you check it in Blossom")
        case .trouble(let words): mpv.show("Blossom: " + words)
        }
      }
      await follower.run()
    } catch {
      // The picture is the only place where this can be seen.
      mpv.show("Blossom logs nothing: \(error)")
      throw error
    }
  }
}

extension Workspace {
  /// The folders are looked through again before it gives up.
  fileprivate func copy(of id: TypedID, _ part: Subject.Part) async throws -> (OwnedTitle, OwnedCopy) {
    var owned: OwnedTitle? = try await library.answer(OwnedItemQuery(id.itemID))
    if owned?.copy(for: part) == nil {
      try await catchUpWithFolders()
      owned = try await library.answer(OwnedItemQuery(id.itemID))
    }
    guard let owned else {
      let advice: String =
        if config.folders.isEmpty { "blossom scan FOLDER adds some." } else {
          "To see what you have: blossom list owned"
        }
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
