import Library
import Platform
import Settings

extension Command {
  private static let listBackups: Option = .init(name: "list", summary: "print the backups, and change nothing")
  private static let yes: Option = .init(name: "yes", summary: "do not ask, even if Downloads would shrink")

  static let restore: Command = .init(
    name: "restore", summary: "go back to a backup of Downloads (the latest), keeping the present file",
    argument: Parameter(placeholder: Parameter.file.placeholder, count: .atMostOne), options: [listBackups, yes]
  ) { invocation in
    let library: LibraryStore = invocation.library
    if invocation.has(listBackups) { return try print(await library.restorePoints()) }
    let plan: RestorePlan = try await library.planRestore(from: invocation.argument.nonEmpty)
    guard !plan.replacesNewerStore || invocation.has(yes) else {
      throw Failure(
        "Downloads was written by a newer Blossom. Update Blossom or, to replace it all the same, add --yes.")
    }
    if plan.shrinks && !invocation.has(yes) && Console.isInteractive {
      guard Console.confirm("\(plan.comparison)\nRestore it?") else {
        throw Failure("Nothing was restored. To see the other backups: blossom restore --list")
      }
    }
    try Console.print(plan.report(of: await library.restore(plan)))
  }

  private static func print(_ backups: [RestorePoint]) throws {
    if backups.isEmpty { Console.warn("There are no backups yet.") }
    for backup in backups {
      let contents: String = backup.counts?.description ?? backup.problem ?? ""
      let made: [String?] = [backup.day?.description, backup.modified.map(Words.time)]
      try Console.print("\(made.compactMap(\.self).joined(separator: " "))\t\(contents)\t\(backup.path.singleLine)")
    }
  }
}

extension RestorePlan {
  fileprivate var comparison: String {
    "Downloads has \(present?.description ?? "nothing").\n\(origin.capitalisedFirst) has \(contents)."
  }

  fileprivate func report(of result: RestoreResult) -> String {
    var sentences: [String] = ["Restored \(counted(source.counts?.items ?? 0, "item")) from \(origin)."]
    if let path = result.keptPath { sentences.append("The file that it replaced is kept as \(path.singleLine).") }
    if present == nil { sentences.append("Pictures return once online.") }
    var report: String = sentences.joined(separator: " ")
    if let present, result.canBeUndone {
      report += "\nDownloads had \(present), and now has \(contents). To go back: blossom undo"
    } else if present != nil {
      report += "\nDownloads held just the same. To go further back, see blossom changes or blossom restore --list"
    }
    return report
  }

  private var contents: String { source.counts?.description ?? "nothing" }

  private var origin: String {
    if isRepair { return "the damaged file itself, whose records were all whole" }
    return source.day.map { "the backup of \($0)" } ?? "the file \(source.path.singleLine)"
  }
}
