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
  private static let relaySecret: Option = .init(
    name: "relay", value: Parameter(placeholder: "SECRET"), summary: "go on streaming for a Blossom that has ended")
  /// A player that is not mpv does not say when it has ended, but it then stops asking.
  private static let relayPatience: Int = 600

  static let play: Command = .init(
    name: "play", summary: "play or resume one of your films or episodes, and log it",
    argument: Parameter(placeholder: "TITLE|FILE"),
    secondArgument: .part("S2E4|next"), options: [onwards]
  ) { invocation in
    let part: Subject.Part = try Subject.Part(typed: invocation.secondArgument)
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    await workspace.library.logWaitingPlaysAloud()
    let shell = ShellScreening(workspace: workspace)
    let path: String = try invocation.videoPath(invocation.argument)
    var isKnown: Bool = Files.isRegularFile(path)
    if VideoPlace(ofPath: path) != .here { isKnown = try await workspace.library.answer(FileQuery(.path(path))) != nil }
    if !isKnown, let typed = TitleArgument(invocation.argument), !VideoFiles.isVideo(path) {
      let finder = NameFinder(invocation: invocation, scope: .owned, kind: part.kind, takesLikeness: true)
      let id: TypedID = try await finder.id(of: typed)
      let (title, copy) = try await workspace.copy(of: id, part)
      return try await shell.play(invocation.has(onwards) ? title.run(from: copy) : [copy])
    }
    guard isKnown else {
      throw Failure("\(invocation.argument.quoted) is neither a file nor an id. blossom list owned prints the ids.")
    }
    guard part == .whole else { throw UsageError("An episode goes with a show, and not with a file.") }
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
    options: [connection, anyFile, relaySecret]
  ) { invocation in
    if !invocation.has(connection), let relay = try inheritedRelay(invocation) {
      var idleSeconds = 0
      while idleSeconds < relayPatience {
        try await Task.sleep(for: .seconds(1))
        idleSeconds = if relay.isInUse { 0 } else { idleSeconds + 1 }
      }
      return
    }
    guard let socket = invocation[connection].flatMap({ Int32($0) }).flatMap(UnixSocket.init(inherited:)) else {
      throw UsageError("Only mpv can start this. To set that up: blossom setup --mpv")
    }
    let mpv = MPV(socket)
    do {
      var follower = Follower(
        mpv, keeper: try Workspace(invocation).keeper, takesAnyFile: invocation.has(anyFile),
        relay: try inheritedRelay(invocation)
      ) {
        news in
        switch news {
        case .progress, .skipped: break
        case .logged(_, let receipt), .moved(let receipt): mpv.show("Blossom: " + receipt.summary)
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

  private static func inheritedRelay(_ invocation: Invocation) throws -> Relay? {
    guard let secret = invocation[relaySecret] else { return nil }
    guard let port = try? PrivatePort.inherited() else { throw UsageError("Only Blossom itself can give --relay.") }
    return Relay(on: port, secret: secret, keeper: try Workspace(invocation).keeper)
  }
}
