import Catalog
import Library

extension Command {
  static let restore: Command = Command(
    name: "restore", summary: "go back to the latest backup of Downloads, keeping the present file"
  ) {
    try Console.print(await Workspace.downloads(for: $0).restoreLatestBackup())
  }
}
