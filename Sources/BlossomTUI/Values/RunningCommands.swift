import Platform
import Settings

/// A command to run once for each of some titles.
struct CommandRequest: Sendable {
  let serial: Int
  let command: UserCommand
  let picks: [Pick]
}

enum CommandEvent: Sendable {
  /// It has started on the title at this place among its titles, counted from 1.
  case reached(serial: Int, place: Int)
  case ended(serial: Int, Notice)
}

/// What the screen knows of the commands that have not ended.
struct RunningCommands {
  private struct Run {
    let request: CommandRequest
    var place: Int = 0
  }

  static let mostAtOnce: Int = 8

  private var runs: [Run] = []
  private var lastSerial: Int = 0

  var count: Int { runs.count }

  /// For the palette: an action that stops each.
  var stopping: ActionGroup {
    let actions = runs.map(\.request).map { request in
      Action("stop", "stop \(request.command.name)", for: .stopCommand(serial: request.serial))
    }
    return ActionGroup(heading: "Running", actions: actions)
  }

  /// What shows for as long as any runs.
  func notice(keys: Bindings) -> Notice? {
    guard let last = runs.last else { return nil }
    var what = last.request.command.name
    if last.request.picks.count > 1 { what += ", \(last.place) of \(last.request.picks.count)" }
    if runs.count > 1 { what = counted(runs.count, "command") }
    return Notice(text: Words.running(what, paletteKey: keys[.palette]))
  }

  mutating func begin(_ command: UserCommand, on picks: [Pick]) -> CommandRequest {
    lastSerial += 1
    let request = CommandRequest(serial: lastSerial, command: command, picks: picks)
    runs.append(Run(request: request))
    return request
  }

  mutating func note(_ event: CommandEvent) {
    switch event {
    case .reached(let serial, let place):
      if let index = runs.firstIndex(where: { $0.request.serial == serial }) { runs[index].place = place }
    case .ended(let serial, _): runs.removeAll { $0.request.serial == serial }
    }
  }
}
