import Platform

/// What tmux says about itself and the terminal attached to it. Its answers to queries describe only tmux.
package struct TmuxFacts: Equatable, Sendable {
  /// What tmux is asked for, in the order of its report.
  private enum Field: String, CaseIterable {
    case version
    case allowPassthrough = "allow-passthrough"
    case focusEvents = "focus-events"
    case escapeTime = "escape-time"
    case terminalName = "client_termtype"
    case term = "client_termname"
    case features = "client_termfeatures"
    case cellWidth = "client_cell_width"
    case cellHeight = "client_cell_height"
    case clientCount = "session_attached"
    case clientID = "client_pid"
    case clientCreated = "client_created"
    case windowActive = "window_active"
    case windowZoomed = "window_zoomed_flag"
    case paneActive = "pane_active"
  }

  /// In milliseconds.
  package let escapeTime: Int?
  let allowsPassthrough: Bool
  let hasRGB: Bool
  let outerName: String?
  let outerHasSixel: Bool
  let isNested: Bool
  let cell: Size?
  let clients: Int
  /// The process id of the attached tmux client, which is new at every attach.
  let client: Int?
  let isVisible: Bool
  /// Whether this pane has the focus, and tmux will report it when that ends.
  let isFocused: Bool
  private let attachedAt: Date?

  /// From one line that holds every field, divided by bars.
  init?(report: String) {
    let parts: [Substring] = report.trimmed.split(separator: "|", omittingEmptySubsequences: false)
    guard parts.count == Field.allCases.count else { return nil }
    let values = [Field: Substring](uniqueKeysWithValues: zip(Field.allCases, parts))
    func value(_ field: Field) -> String { String(values[field] ?? "").singleLine }
    guard !value(.version).isEmpty else { return nil }

    // Before 3.3 there was no such option, and everything passed.
    allowsPassthrough = !["off", "0"].contains(value(.allowPassthrough))
    escapeTime = Int(value(.escapeTime))

    let name: String = value(.terminalName)
    let term: String = value(.term)
    // mlterm gives no name, but has a TERM of its own.
    outerName = if name.isEmpty && term.hasPrefix("mlterm") { "mlterm" } else { name.nonEmpty }
    isNested = name.hasPrefix("tmux") || term.hasPrefix("tmux") || term.hasPrefix("screen")
    let features: [Substring] = value(.features).split(separator: ",")
    hasRGB = features.contains("RGB")
    outerHasSixel = features.contains("sixel")
    cell = Size(Int(value(.cellWidth)) ?? 0, Int(value(.cellHeight)) ?? 0).asCell

    clients = Int(value(.clientCount)) ?? 0
    client = Int(value(.clientID))
    attachedAt = Double(value(.clientCreated)).map(Date.init(timeIntervalSince1970:))
    let isActive: Bool = value(.paneActive) == "1"
    let isCovered: Bool = !isActive && value(.windowZoomed) == "1"
    isVisible = clients > 0 && value(.windowActive) == "1" && !isCovered
    let reportsFocus: Bool = ["on", "1"].contains(value(.focusEvents))
    isFocused = reportsFocus && isVisible && isActive && clients == 1
  }

  /// tmux gives the time in whole seconds.
  var isJustAttached: Bool { attachedAt.map { $0.timeIntervalSinceNow > -1.5 } ?? false }

  /// The server's own program, since the one on the PATH may be another version that cannot talk to it.
  static func program(environment: [String: String]) -> String {
    let server: Int32? = environment["TMUX"]?.split(separator: ",").dropLast().last.flatMap { Int32($0) }
    guard let server, let path = Processes.program(of: server), path.hasSuffix("/tmux") else { return "tmux" }
    return path
  }

  /// Only reads, and changes no option.
  static func ask(environment: [String: String]) async -> TmuxFacts? {
    let target: [String] = environment["TMUX_PANE"].map { ["-t", $0] } ?? []
    let format: String = Field.allCases.map { "#{\($0.rawValue)}" }.joined(separator: "|")
    let outcome: ChildProcess.Outcome? = await ChildProcess.run(
      [program(environment: environment), "display-message", "-p"] + target + [format], environment: environment,
      timeLimit: .seconds(2))
    guard let outcome, outcome.status == 0 else { return nil }
    return TmuxFacts(report: outcome.output)
  }
}
