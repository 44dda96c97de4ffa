import Library
import Settings
import Terminal

/// One thing that the user can do. The bindings, the footer, the help, the mouse and the manuals all read these.
///
/// The screen that shows may have a handler for it. Otherwise its `Rule` says what it does.
final class Action: Hashable, Sendable {
  /// What an action does that is made for one tab, view, question or command.
  enum Errand: Sendable {
    case showTab(Tab)
    case showView(DownloadsView)
    case takeStep(HistoryStep)
    case requestCommand(UserCommand)
    /// The user has agreed to run it on these titles.
    case startCommand(UserCommand, [Pick])
    case stopCommand(serial: Int)
  }

  /// As `bindings` in config.json calls it.
  let name: String
  /// For the help and the manuals.
  let meaning: String
  /// For the footer.
  let label: String
  let defaultKeys: [Key]
  /// Whether it acts on the marked titles while there are any. Other actions keep to the selected one.
  let takesSeveral: Bool
  let errand: Errand?

  init(
    _ name: String, _ meaning: String? = nil, label: String? = nil, keys: [Key] = [], takesSeveral: Bool = false,
    for errand: Errand? = nil
  ) {
    self.name = name
    self.meaning = meaning ?? name
    self.label = label ?? name
    defaultKeys = keys
    self.takesSeveral = takesSeveral
    self.errand = errand
  }

  static let all: [Action] = ActionGroup.all.flatMap(\.actions)
  static let moves: [Action] = [.left, .down, .up, .right, .pageUp, .pageDown, .first, .last]

  var isMove: Bool { Self.moves.contains(self) }
  /// Whether it keeps its meaning while a panel is open.
  var worksUnderOverlay: Bool { self == .redraw || self == .suspend }

  /// The move that an arrow key or a notch of the wheel points to.
  static func move(towards arrow: Key) -> Action {
    switch arrow {
    case .up: .up
    case .down: .down
    case .left: .left
    default: .right
    }
  }

  static func == (left: Action, right: Action) -> Bool { left === right }

  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// The actions under one heading of the help.
struct ActionGroup: Sendable {
  let heading: String
  let actions: [Action]

  static let all: [ActionGroup] = [
    .tabs, .moving, .finding, .keeping, .watching, .lists, .marking, .playing, .settingUp, .app,
  ]

  static let tabs: ActionGroup = .init(
    heading: "Tabs", actions: Tab.allCases.map { $0.makeAction() } + [.nextTab, .previousTab])
  static let moving: ActionGroup = .init(heading: "Moving", actions: Action.moves + [.open, .back])
  static let finding: ActionGroup = .init(
    heading: "Finding", actions: [.find, .toggleScope, .previousScope, .nextScope, .narrow])
  static let keeping: ActionGroup = .init(
    heading: "Keeping",
    actions: [
      .download, .saveCollection, .delete, .undo, .redo, .changes, .match, .keep, .showWatched, .sort, .reverse,
      .layout, .random,
    ])
  static let watching: ActionGroup = .init(
    heading: "Watching",
    actions: [.watched, .log, .rate, .history, .nextEpisode, .watchedUpTo, .status, .reveal, .order])
  static let lists: ActionGroup = .init(
    heading: "Lists", actions: [.addToList, .moveEarlier, .moveLater, .moveToTop, .moveToBottom, .note, .editList])
  static let marking: ActionGroup = .init(heading: "Several at Once", actions: [.mark, .markAll])
  static let playing: ActionGroup = .init(
    heading: "Playing", actions: [.play, .playAll, .trailer, .keepCopy, .browse, .copy])
  static let settingUp: ActionGroup = .init(
    heading: "Setting Up", actions: [.import, .setup, .services, .scan, .connect, .sync, .export])
  static let app: ActionGroup = .init(
    heading: "Blossom", actions: [.palette, .refresh, .redraw, .help, .suspend, .quit])
}
