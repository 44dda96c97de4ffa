import Catalog
import Library
import Platform
import Settings

extension Command {
  private static let ssh: Option = .init(
    name: "ssh", value: Parameter(placeholder: "COMMAND"), summary: "run this in place of ssh, such as 'ssh -p 2222'")
  private static let syncDryRun: Option = .init(
    name: "dry-run", summary: "say what would come and go, and change nothing")
  private static let syncYes: Option = .init(
    name: "yes", summary: "do not ask before deleting much, or before using a folder that holds other things")
  private static let remember: Option = .init(
    name: "remember", summary: "if it works, keep this host or folder, so that the app syncs by itself")
  private static let notes: Option = .init(name: "notes", summary: "print the notes that gave way in earlier syncs")
  private static let unattended: Option = .init(
    name: "unattended", summary: "never ask anything, and print only what came in, as the app does")
  private static let serve: Option = .init(name: "serve", summary: "be the far end of another Blossom's sync")

  static let sync: Command = .init(
    name: "sync", summary: "exchange changes with another machine, over ssh or through a folder",
    argument: Parameter(placeholder: "HOST:|FOLDER", count: .atMostOne),
    options: [remember, ssh, syncDryRun, syncYes, notes, unattended, serve]
  ) { invocation in
    Allocator.allowMorePools()
    let library: LibraryStore = invocation.library
    if invocation.has(serve) { return try await serve(library, environment: invocation.environment) }
    if invocation.has(notes) { return try await printLostNotes(of: library) }
    let target: SyncTarget = try target(of: invocation)
    if invocation.has(remember) { try checkRemembering(invocation) }
    do {
      try print(
        await sync(library, with: target, as: invocation, isUnattended: invocation.has(unattended)), as: invocation)
    } catch let failure as SyncFailure {
      if !failure.error.done.isEmpty { try print(failure.error.done, as: invocation) }
      switch failure.error.reason {
      case .deletesMany: throw Failure("\(failure) \(adviceOnDeleting(for: invocation))")
      case .folderInUse: throw Failure("\(failure) \(adviceOnFolder(target.text))")
      default: throw failure
      }
    }
    if invocation.has(remember) { try remember(target, as: invocation) }
  }

  private static func checkRemembering(_ invocation: Invocation) throws(UsageError) {
    guard !invocation.has(syncDryRun) else { throw UsageError("--dry-run changes nothing, so leave out --remember.") }
    guard !invocation.has(ssh) else {
      throw UsageError("--ssh can't be remembered. Put the port or the key in ~/.ssh/config, and leave it out.")
    }
  }

  private static func remember(_ given: SyncTarget, as invocation: Invocation) throws {
    var target: SyncTarget = given
    if case .folder(let path) = given { target = .folder(try invocation.absolutePath(path)) }
    _ = try SettingsFile.edit(Workspace.configPath(for: invocation), with: [target.setting])
    Console.warn("From now on, blossom sync and the app sync with \(target.text.singleLine)")
  }

  /// With nobody there to type a password, a login that takes longer has hung.
  private static let unattendedLoginTime: Duration = .seconds(60)

  /// For another command, which has nobody to ask and prints only what went wrong.
  static func syncUnattended(with target: SyncTarget, as invocation: Invocation) async throws {
    if case .host = target, invocation.has(.offline) { return }
    do {
      for words in try await sync(invocation.library, with: target, as: invocation, isUnattended: true).warnings {
        Console.warn(words)
      }
    } catch let failure as SyncFailure {
      throw Failure("\(failure) To sync by hand: blossom sync")
    }
  }

  private static func print(_ report: SyncReport, as invocation: Invocation) throws {
    if invocation.has(unattended) {
      if let notice = report.notice { try Console.print(notice) }
      return
    }
    for words in report.remarks + report.warnings { Console.warn(words) }
    try Console.print(report.lines(isPlan: invocation.has(syncDryRun)).joined(separator: "\n"))
  }

  private static func adviceOnDeleting(for invocation: Invocation) -> String {
    // The app's own runs name a target too, but the user typed no command to add an option to.
    let isRepeatable: Bool = !invocation.has(unattended) && !invocation.argumentWords.isEmpty
    let look: String = if isRepeatable { "add --dry-run" } else { "run blossom sync --dry-run" }
    return "To see them, \(look). To go ahead, add --yes. To keep them, undo that change where it was made."
  }

  private static func adviceOnFolder(_ path: String) -> String {
    let advice: String = "Name an empty folder or, to use this one, run blossom sync once with --yes."
    guard !path.contains("/") else { return advice }
    return "\(advice) \(adviceOnColon(after: path))"
  }

  private static func adviceOnColon(after name: String) -> String {
    "For a host, add a colon: blossom sync \(name.singleLine):"
  }

  private static func target(of invocation: Invocation) throws -> SyncTarget {
    guard invocation.argumentWords.isEmpty else {
      guard !invocation.argument.isEmpty else { throw UsageError("An argument is empty. Usage: \(sync.usage)") }
      do { return try SyncTarget(invocation.argument) } catch { throw UsageError(error.description) }
    }
    let config: Config = try Workspace.config(for: invocation)
    if let target = config.syncTarget(environment: invocation.environment) { return target }
    for warning in config.warnings { Console.warn(warning) }
    throw UsageError(
      "Say what to sync with: blossom sync HOST: or blossom sync FOLDER. "
        + "With --remember, you need to say it only once.")
  }

  private static func sync(
    _ library: LibraryStore, with target: SyncTarget, as invocation: Invocation, isUnattended: Bool
  ) async throws
    -> SyncReport
  {
    /// With nobody there to ask, only `--yes` agrees.
    @Sendable func agrees(to question: String) -> Bool {
      invocation.has(syncYes) || Console.isInteractive && !isUnattended && Console.confirm(question)
    }
    var options = SyncOptions()
    options.isDryRun = invocation.has(syncDryRun)
    if isUnattended { options.greetingPatience = unattendedLoginTime }
    options.mayDeleteMany = { plan in
      agrees(to: (plan.deletionLines + ["Delete \(plan.deletions)?"]).joined(separator: "\n"))
    }
    options.mayShareFolder = { agrees(to: "\($0)\nPut your library there, notes and all?") }
    switch target {
    case .host(let host):
      guard !invocation.has(.offline) else {
        throw UsageError("A sync with a host needs the network. Leave out --offline.")
      }
      let given: [String]? = try invocation[ssh].map(SSH.words)
      let link = SSH(host: host, given: given, isUnattended: isUnattended, environment: invocation.environment)
      guard Console.isInteractive, !isUnattended, !options.isDryRun, let file = PortableFile.own else {
        return try await link.sync(library, options)
      }
      return try await link.sync(library, options, offering: file, agrees: Console.confirm)
    case .folder(let path):
      guard !invocation.has(ssh) else { throw UsageError("--ssh needs a host, with a colon: \(path.singleLine):") }
      guard path.contains("/") || Files.exists(path) else {
        throw Failure("There is no folder \(path.singleLine). \(adviceOnColon(after: path))")
      }
      do { return try await FolderSync(library: library, folder: path).run(options) } catch {
        throw SyncFailure(error, description: error.description)
      }
    }
  }

  private static func serve(_ library: LibraryStore, environment: [String: String]) async throws {
    guard !StandardStream.input.isTerminal else {
      throw UsageError("--serve is for ssh to run. On the other machine, type: blossom sync HOST:")
    }
    let client: String = environment["SSH_CLIENT"]?.split(separator: " ").first.map(String.init) ?? "another machine"
    let server = SyncServer(library: library, channel: Duplex.standard, clientName: client)
    while await server.answerNext() {}
  }

  private static func printLostNotes(of library: LibraryStore) async throws {
    let notes: [LostNotesQuery.Found] = try await library.answer(LostNotesQuery())
    guard !notes.isEmpty else { return Console.warn("No note has given way in a sync.") }
    try Console.print(
      notes.map { "\($0.title), replaced on \($0.day)\n\($0.note.paragraphs)" }.joined(separator: "\n\n"))
  }
}

/// A sync stopped. The exit code is 1.
struct SyncFailure: Error, CustomStringConvertible {
  let error: SyncError
  let description: String
  /// Whether the host has no Blossom that can sync with this one.
  var needsBlossom: Bool = false

  init(_ error: SyncError, description: String) {
    self.error = error
    self.description = description
  }
}
