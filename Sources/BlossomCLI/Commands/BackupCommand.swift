import Catalog
import Platform

extension Command {
  private static let soon: Option = .init(
    name: "soon", summary: "wait for more changes first, as Blossom does with a large library")
  private static let settlingTime: Duration = .seconds(20)

  static let backup: Command = .init(
    name: "backup", summary: "back up what has changed since the last backup", options: [soon]
  ) { invocation in
    if invocation.has(soon) {
      let lock: FileLock
      do throws(SystemError) {
        lock = try FileLock(Paths(environment: invocation.environment).downloads + ".waiting")
      } catch .wouldBlock {
        // The one that is waiting already will take in these changes too.
        return
      } catch {
        throw Failure("No backup could be made: \(error).")
      }
      try await Task.sleep(for: settlingTime)
      lock.release()
    }
    guard let path = try await invocation.library.backUp() else { throw Failure("There is nothing to back up.") }
    try Console.print("Downloads is backed up in \(path.singleLine)")
  }
}

extension Invocation {
  /// Backs up what the command has changed. A large library does so in a process of its own, so that nobody waits.
  func backUpChanges() async {
    guard await library.hasChangesToBackUp else { return }
    if !library.isQuickToBackUp {
      let command: [String] = [Processes.ownProgram, Command.backup.name, "--soon"]
      do {
        _ = try ChildProcess(command, environment: environment, attachment: .independent)
        return
      } catch {
        // It is then made here after all.
      }
    }
    if let warning = await library.backUpChanges() { Console.warn(warning) }
  }
}
