import Media
import Platform

extension Command {
  private static let mpv: Option = .init(
    name: "mpv", summary: "make mpv resume and log what it plays from your folders")

  static let setup: Command = .init(
    name: "setup", summary: "enter your keys, and choose your region and streaming services", options: [mpv]
  ) { invocation in
    guard invocation.has(mpv) else { return try await KeySetup(invocation).run() }
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let path: String = MPVScript.path(environment: invocation.environment)
    do {
      let program: String = Files.realPath(of: Processes.ownProgram) ?? "blossom"
      try MPVScript.install(at: path, program: program, options: invocation.optionsToPassOn)
    } catch {
      throw Failure("Can't write \(path.singleLine): \(error).")
    }
    try Console.print(
      "mpv now resumes and logs what it plays from your folders. To stop that, delete \(path.singleLine)")
    if workspace.config.folders.isEmpty { Console.warn("You have no folders yet. Add one: blossom scan ~/Videos") }
  }
}
