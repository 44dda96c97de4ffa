import Imaging
import Platform

/// All that is known about the terminal, and the capabilities that follow from it.
struct Evidence {
  var environment: [String: String]
  var options: TerminalOptions = .init()
  var terminfoColors: Int = 256
  /// From the window's size in pixels.
  var measuredCell: Size?
  var background: RGB?
  /// From whatever answers first, which inside tmux is tmux.
  var nearest: Answers = .init()
  /// From each terminal that is attached to a tmux on another machine. They answer questions that tmux passes on.
  private(set) var beyondTmux: [Answers] = []
  var tmux: TmuxFacts?
  var moshVersion: [Int]?
  /// The replies so far of a terminal beyond tmux, until its last one comes.
  private var arriving: Answers?
  private(set) var hasAskedBeyondTmux: Bool = false
  private var hasStaleAnswers: Bool = false

  init(environment: [String: String], options: TerminalOptions = .init()) {
    self.environment = environment
    self.options = options
  }

  var term: String { environment["TERM"] ?? "" }
  var canAskTmux: Bool { environment["TMUX"]?.nonEmpty != nil }
  var mayBeInTmux: Bool { canAskTmux || term.hasPrefix("tmux") || term.hasPrefix("screen") }

  /// `$TMUX` is missing when ssh runs inside tmux, and left over in a terminal that was started from tmux.
  var isInTmux: Bool {
    guard hasHeardWhoItIs else { return canAskTmux || term.hasPrefix("tmux") }
    return nearest.family == .tmux
  }

  /// As when ssh runs inside tmux.
  var isInRemoteTmux: Bool { isInTmux && !canAskTmux }

  var wantsAnswersFromBeyondTmux: Bool { isInRemoteTmux && options.pictures != .blocks && pictureChoice.kind != .none }

  /// `$STY` too is left over in a terminal that was started from there.
  var isInScreen: Bool {
    guard hasHeardWhoItIs else { return !isInTmux && (environment["STY"] != nil || term.hasPrefix("screen.")) }
    return nearest.family == .screen
  }

  var isInZellij: Bool { nearest.family == .zellij || environment["ZELLIJ"] != nil }
  var tmuxInUse: TmuxFacts? { isInTmux ? tmux : nil }

  /// The terminal that the user looks at, as far as it is known.
  var outermost: Answers? {
    guard isInTmux else { return nearest }
    return tmux.map { Answers(name: $0.outerName) } ?? beyondTmux.first
  }

  var cell: Size? { tmuxInUse?.cell ?? nearest.cell ?? measuredCell }

  var capabilities: Capabilities {
    let choice: PictureChoice = pictureChoice
    // tmux measures sixel in its window's cells and then scales it. After a detached start, those are not the terminal's.
    let pictureCell: Size? = if choice.kind == .sixel { nearest.cell ?? measuredCell ?? cell } else { cell }
    let pictures = PictureFormat(kind: choice.kind, cell: pictureCell, depth: depth)
    let isUTF8: Bool = Capabilities.isUTF8(in: environment)
    var result = Capabilities(depth: depth, pictures: pictures, background: background, isUTF8: isUTF8)
    result.isInTmux = isInTmux
    result.tmux = tmuxInUse
    result.path = path
    result.awaitsKey = wantsAnswersFromBeyondTmux && !hasAskedBeyondTmux
    result.terminalFamily = outermost?.family ?? .unknown
    result.advice = choice.obstacle ?? colorAdvice ?? choice.remark
    return result
  }

  /// True if it was the last reply of a terminal beyond tmux.
  @discardableResult
  mutating func note(_ reply: TerminalReply) -> Bool {
    // The rest of an answer is lost if the keyboard moves to another pane in the middle of it.
    if case .model = reply { arriving = nil }
    if arriving == nil && comesFromBeyondTmux(reply) { arriving = Answers() }
    guard var answers = arriving else {
      noteNearest(reply)
      return false
    }
    answers.note(reply)
    arriving = answers
    guard case .attributes = reply else { return false }
    if hasStaleAnswers { beyondTmux = [] }
    beyondTmux = beyondTmux.suffix(3) + [answers]
    hasStaleAnswers = false
    arriving = nil
    return true
  }

  /// The next answers from beyond tmux replace those that are known, and do not add to them.
  mutating func expectAnswersFromBeyondTmux() {
    hasAskedBeyondTmux = true
    hasStaleAnswers = true
  }

  private var hasHeardWhoItIs: Bool { nearest.name != nil || !nearest.model.isEmpty }

  /// What lies between the user and Blossom, from the outside in.
  private var path: [String] {
    let ssh: [String] = if environment["SSH_CONNECTION"] == nil { [] } else { ["ssh"] }
    let terminal: String = outermost?.title ?? "a terminal"
    let tmuxName: String = nearest.title ?? "tmux"
    if isInRemoteTmux { return [terminal, tmuxName] + ssh }
    if isInTmux { return [terminal] + ssh + [tmuxName] }
    if nearest.family == .mosh { return ["a terminal", "mosh"] }
    guard isInScreen || isInZellij else { return [terminal] + ssh }
    let multiplexer: String = if isInScreen { "GNU screen" } else { "Zellij" }
    let isOnThisMachine: Bool = environment["STY"] != nil || environment["ZELLIJ"] != nil
    if isOnThisMachine { return ["a terminal"] + ssh + [multiplexer] }
    return ["a terminal", multiplexer] + ssh
  }

  /// Every batch of questions starts with the model. A second tmux answers as the first does, and so teaches nothing.
  private func comesFromBeyondTmux(_ reply: TerminalReply) -> Bool {
    guard nearest.family == .tmux else { return false }
    switch reply {
    case .model(let numbers): return Answers(model: numbers).family != .tmux
    case .name(let name): return Answers(name: name).family != .tmux
    default: return false
    }
  }

  private mutating func noteNearest(_ reply: TerminalReply) {
    let cellBefore: Size? = nearest.cell
    let backgroundBefore: RGB? = background
    if case .background(let color) = reply { background = color }
    nearest.note(reply)
    // tmux repeats these two of whichever terminal is attached, so a change may mean another one.
    if nearest.cell != cellBefore || background != backgroundBefore { beyondTmux = [] }
  }
}
