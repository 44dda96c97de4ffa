import Catalog
import Library
import Media
import Platform
import Settings

/// Reports on the set-up. It prints no key, no credential in an address and no home folder's name.
@MainActor struct Doctor {
  private let invocation: Invocation
  private let workspace: Workspace
  private var settingsFaults: [Finding] = []

  /// Unreadable settings are a finding, and the rest is examined without them.
  init(_ invocation: Invocation) throws {
    var keys = Keys()
    var config = Config()
    do { keys = try Workspace.keys(for: invocation) } catch {
      settingsFaults.append(Finding(.fault, "keys", error.description))
    }
    do { config = try Workspace.config(for: invocation) } catch {
      settingsFaults.append(Finding(.fault, "config", error.description))
    }
    self.invocation = invocation
    workspace = try Workspace(invocation, keys: keys, config: config)
  }

  /// Prints the report, and gives the number of faults.
  func examine() async throws -> Int {
    let terminal: [Finding] = await TerminalExam(workspace: workspace).findings()
    try Console.print("Blossom \(Product.version)")
    var faults: Int = try print("Files", files())
    faults += try print("Downloads", await store())
    faults += try print("Terminal", terminal)
    faults += try print("Playing", await player() + folders())
    let places: [Finding] = await PlacesExam(workspace: workspace).findings()
    if !places.isEmpty { faults += try print("Your servers", places) }
    faults += try print("Services", await services())
    return faults
  }

  private var secrets: [String] {
    let keys: Keys = workspace.catalog.setup.keys
    return keys.secrets.values + keys.servers.map(\.token)
  }

  private func print(_ heading: String, _ findings: [Finding]) throws -> Int {
    var text: String = (["", heading] + findings.map { $0.line.replacing("\n", with: " ") }).joined(separator: "\n")
    for secret in secrets { text = text.replacing(secret, with: "REDACTED") }
    if let home = workspace.environment["HOME"], home.count > 1 { text = text.replacing(home + "/", with: "~/") }
    try Console.print(text.withoutControls)
    return findings.count { $0.verdict == .fault }
  }

  private func files() -> [Finding] {
    func file(_ subject: String, _ path: String) -> Finding {
      if Files.exists(path) { return Finding(.fine, subject, path) }
      return Finding(.fine, subject, path + " (not there yet)")
    }
    let keys: String = Workspace.keysPath(for: invocation)
    var findings: [Finding] = [
      file("keys", keys), file("config", Workspace.configPath(for: invocation)),
      file("downloads", workspace.paths.downloads),
      file("cache", workspace.paths.cache), file("last search", workspace.paths.lastSearch),
    ]
    if !secrets.isEmpty, Files.isReadableByOthers(keys) {
      findings.append(Finding(.advice, "keys", "Other users can read your keys. Fix: chmod 600 \(keys)"))
    }
    let audience: Audience = workspace.catalog.setup.audience
    findings.append(Finding(.fine, "language", "\(audience.language), region \(audience.region)"))
    return findings + settingsFaults + workspace.warnings.map { Finding(.fault, "setting", $0) }
  }

  private func store() async -> [Finding] {
    do {
      let report: StoreReport = try await workspace.library.check()
      var backup = Finding(.fine, "backup", report.latestBackup ?? "none yet")
      if report.latestBackup == nil && report.items > 0 {
        let folder: String = Files.folder(of: workspace.paths.downloads) + "/backups"
        backup = Finding(.advice, "backup", "There is none. If the next change makes none either, check \(folder)")
      }
      return [
        Finding(.fine, "store", "\(counted(report.items, "item")), format \(report.schemaVersion), no damage"),
        backup,
      ]
    } catch {
      return [Finding(.fault, "store", error.description)]
    }
  }

  private func player() async -> [Finding] {
    let desktop = Desktop(environment: workspace.environment)
    do {
      let command = try PlayerCommand(setting: workspace.config.player, isAudio: false, desktop: desktop)
      let place: String = if command.usesTerminal { "inside the terminal" } else { "in a window" }
      let player = Finding(.fine, "player", "\(command.name), \(place)")
      guard command.isMPV else { return [player] }
      let fault: String? = await PlayerCommand.downloaderFault(desktop: desktop, today: Day(localAt: Date()))
      guard let fault else { return [player, Finding(.fine, "yt-dlp", "recent")] }
      return [player, Finding(.advice, "yt-dlp", fault)]
    } catch {
      return [Finding(.advice, "player", "Links are shown instead. \(error.reason)")]
    }
  }

  private func folders() -> [Finding] {
    let paths: [String] = workspace.config.folderPaths(environment: workspace.environment)
    guard !paths.isEmpty else { return [] }
    var findings: [Finding] = paths.map { path in
      do throws(SystemError) {
        guard try Files.listing(of: path).isEmpty else { return Finding(.fine, "folder", path) }
        return Finding(.advice, "folder", "\(path) is empty. Is its drive mounted?")
      } catch {
        return Finding(.advice, "folder", "\(path) can't be read: \(error).")
      }
    }
    let script: String = MPVScript.path(environment: workspace.environment)
    if Files.exists(script) { findings.append(Finding(.fine, "mpv", "logs by itself, through \(script)")) }
    return findings
  }

  private func services() async -> [Finding] {
    guard !settingsFaults.contains(where: { $0.subject == "keys" }) else {
      return [Finding(.advice, "services", "Not asked, since keys.json says where they are and can't be read.")]
    }
    return await ServiceExam(workspace: workspace).findings()
  }
}
