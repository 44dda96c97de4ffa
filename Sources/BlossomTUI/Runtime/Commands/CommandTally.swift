import Platform

/// What has come of a command so far, title by title.
struct CommandTally {
  let request: CommandRequest
  var successes: Int = 0
  /// A sentence for each title that it did not work for.
  var failures: [String] = []
  /// The last line that it printed when it last worked.
  var lastWords: String?
  var wasStopped: Bool = false

  var notice: Notice {
    let name: String = request.command.name
    let total: Int = request.picks.count
    let progress: String = "\(successes) of \(total) done"
    if let failure = failures.first {
      guard total > 1 else { return Notice(text: failure, isProblem: true) }
      let heading: String = "\(name): \(progress), and \(failures.count) failed."
      return Notice(text: heading + "\n" + failure, isProblem: true)
    }
    if wasStopped { return Notice(text: total > 1 ? "Stopped \(name), with \(progress)" : "Stopped \(name)") }
    guard total == 1, let only = request.picks.first else { return Notice(text: "\(name): done for \(total) titles") }
    return Notice(text: "\(name): \(lastWords ?? "done for \(only.item.name.singleLine)")")
  }
}
