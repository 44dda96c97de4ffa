import Catalog
import Settings

/// What an action does where the screen has no handler for it.
struct Rule {
  /// Each of these is given the selected title, or the marked ones.
  typealias Condition = (AppState, [Pick]) -> Bool
  typealias Refusal = (AppState, [Pick]) -> String?
  typealias Body = (inout AppState, [Pick]) -> Void

  let applies: Condition
  /// What to say when it does not apply.
  let refusal: Refusal
  let run: Body

  init(
    when applies: @escaping Condition = { _, _ in true }, otherwise refusal: @escaping Refusal = { _, _ in nil },
    run: @escaping Body
  ) {
    self.applies = applies
    self.refusal = refusal
    self.run = run
  }

  /// Nil for an action that only screens carry out.
  static func of(_ action: Action) -> Rule? {
    if let errand = action.errand { return of(errand) }
    return watching(action) ?? keeping(action) ?? moving(action) ?? playing(action) ?? settingUp(action) ?? app(action)
  }

  /// For an action that only screens carry out, and that says where they do.
  static func refusing(_ reason: String) -> Rule {
    Rule(when: { _, _ in false }, otherwise: { _, _ in reason }, run: { _, _ in })
  }

  static func requesting(_ command: UserCommand) -> Rule {
    Rule(
      when: { _, picks in !picks.isEmpty }, otherwise: { _, _ in Words.commandNeedsTitle(command.name) },
      run: { state, picks in request(command, on: picks, &state) })
  }

  static func start(_ command: UserCommand, on picks: [Pick], _ state: inout AppState) {
    guard state.context.commands.count < RunningCommands.mostAtOnce else {
      return state.context.say(Words.tooManyCommands(key: state.context.keys[.palette]))
    }
    let request = state.context.commands.begin(command, on: picks)
    state.context.effects.append(.runCommand(request))
    state.context.show(nil)
    state.clearMarks()
  }

  private static func request(_ command: UserCommand, on picks: [Pick], _ state: inout AppState) {
    guard let lookalike = optionLookalike(for: command, among: picks) else { return start(command, on: picks, &state) }
    let anyway = Action(command.name, for: .startCommand(command, picks))
    state.context.overlay = QuestionOverlay(
      title: command.name, question: Words.looksLikeOption(lookalike), answer: "run it anyway", action: anyway)
  }

  /// The first of these whose name the program could take for one of its options. Anyone can name a title.
  private static func optionLookalike(for command: UserCommand, among picks: [Pick]) -> Item? {
    let beforeDashes = command.arguments.prefix { $0.pieces != [.text("--")] }
    guard beforeDashes.contains(where: { $0.pieces.first == .value(.name) }) else { return nil }
    return picks.first { $0.item.name.utf8.first == UInt8(ascii: "-") }?.item
  }

  private static func of(_ errand: Action.Errand) -> Rule {
    switch errand {
    case .showTab(let tab): Rule { state, _ in state.show(tab) }
    case .showView(let view): Rule { state, _ in state.go(to: view) }
    case .takeStep(let step): Rule { state, _ in state.context.apply(.history(step)) }
    case .requestCommand(let command): requesting(command)
    case .startCommand(let command, let picks): Rule { state, _ in start(command, on: picks, &state) }
    case .stopCommand(let serial): Rule { state, _ in state.context.effects.append(.stopCommand(serial: serial)) }
    }
  }

  private static func moving(_ action: Action) -> Rule? {
    switch action {
    case .open: Rule(when: oneIsPicked) { state, picks in state.context.open(picks.first) }
    case .back: Rule { state, _ in state.navigation.goBack() }
    case .nextTab: Rule { state, _ in state.show(state.navigation.tab.cycled(by: 1)) }
    case .previousTab: Rule { state, _ in state.show(state.navigation.tab.cycled(by: -1)) }
    case .find: Rule { state, _ in state.goToField() }
    case .narrow:
      Rule(when: { state, _ in !state.navigation.showsDashboard }, run: { state, _ in state.narrowElsewhere() })
    default: nil
    }
  }

  private static func app(_ action: Action) -> Rule? {
    switch action {
    case .palette:
      Rule { state, picks in
        state.context.overlay = PaletteOverlay(state.paletteEntries, about: picks.first?.item.name)
      }
    case .redraw: Rule { state, _ in state.context.effects.append(.redraw) }
    case .help: Rule { state, _ in state.context.overlay = HelpOverlay() }
    case .suspend: Rule { state, _ in state.context.effects.append(.suspend) }
    case .quit: Rule(run: quit)
    default: nil
    }
  }

  private static func quit(_ state: inout AppState, _ picks: [Pick]) {
    if state.navigation.hasDashboard && !state.navigation.showsDashboard {
      state.navigation.returnToDashboard()
    } else {
      state.context.effects.append(.quit)
    }
  }

  static func oneIsPicked(_ state: AppState, _ picks: [Pick]) -> Bool { picks.count == 1 }
}
