import Platform

/// What tmux says about itself and the terminal attached to it. Its answers to queries describe only tmux.
package struct TmuxFacts: Equatable, Sendable {
  private static let fields: [String] = [
    "version", "allow-passthrough", "focus-events", "escape-time", "client_termtype", "client_termname",
    "client_termfeatures", "client_cell_width", "client_cell_height", "session_attached", "client_pid",
    "client_created", "window_active", "window_zoomed_flag", "pane_active",
  ]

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

  /// From one line holding `fields`, divided by bars.
  init?(report: String) {
    let values: [String] = report.trimmed.split(separator: "|", omittingEmptySubsequences: false).map {
      String($0).singleLine
    }
    guard values.count == Self.fields.count, !values[0].isEmpty else { return nil }
    let features: [Substring] = values[6].split(separator: ",")
    // Before 3.3 there was no such option, and everything passed.
    allowsPassthrough = !["off", "0"].contains(values[1])
    escapeTime = Int(values[3])
    // mlterm gives no name, but has a TERM of its own.
    outerName = values[4].nonEmpty ?? (values[5].hasPrefix("mlterm") ? "mlterm" : nil)
    isNested = values[4].hasPrefix("tmux") || values[5].hasPrefix("tmux") || values[5].hasPrefix("screen")
    hasRGB = features.contains("RGB")
    outerHasSixel = features.contains("sixel")
    cell = Size(Int(values[7]) ?? 0, Int(values[8]) ?? 0).asCell
    clients = Int(values[9]) ?? 0
    client = Int(values[10])
    attachedAt = Double(values[11]).map(Date.init(timeIntervalSince1970:))
    let isActive: Bool = values[14] == "1"
    isVisible = clients > 0 && values[12] == "1" && (isActive || values[13] != "1")
    isFocused = ["on", "1"].contains(values[2]) && isVisible && isActive && clients == 1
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
    let format: String = fields.map { "#{\($0)}" }.joined(separator: "|")
    let outcome: ChildProcess.Outcome? = await ChildProcess.run(
      [program(environment: environment), "display-message", "-p"] + target + [format], environment: environment,
      timeLimit: .seconds(2))
    guard let outcome, outcome.status == 0 else { return nil }
    return TmuxFacts(report: outcome.output)
  }
}
