import Catalog
import Platform
import Settings

extension UserCommand {
  /// So many may be running at once.
  static let mostAtOnce: Int = 8

  /// It has no keys of its own. Those that the settings give it are in the bindings.
  func makeAction() -> Action {
    Action(
      name, name, keys: [], takesSeveral: true, when: { _, picks in !picks.isEmpty },
      otherwise: { _, _ in Words.commandNeedsTitle(name) },
      run: { state, picks in request(picks, &state) })
  }

  /// The first of these whose name the program could take for one of its options. Anyone can name a title.
  private func optionLookalike(among picks: [Pick]) -> Item? {
    let beforeDashes: ArraySlice<ArgumentTemplate> = arguments.prefix { $0.pieces != [.text("--")] }
    guard beforeDashes.contains(where: { $0.pieces.first == .value(.name) }) else { return nil }
    return picks.first { $0.item.name.utf8.first == UInt8(ascii: "-") }?.item
  }

  private func request(_ picks: [Pick], _ state: inout AppState) {
    guard let lookalike = optionLookalike(among: picks) else { return start(picks, &state) }
    let anyway = Action(name, name, keys: [], run: { state, _ in start(picks, &state) })
    state.context.overlay = QuestionOverlay(
      title: name, question: Words.looksLikeOption(lookalike), answer: "run it anyway", action: anyway)
  }

  private func start(_ picks: [Pick], _ state: inout AppState) {
    guard state.context.commands.count < Self.mostAtOnce else {
      return state.context.say(Words.tooManyCommands(key: state.context.keys[.palette]))
    }
    let request: CommandRequest = state.context.commands.begin(self, on: picks)
    state.context.effects.append(.runCommand(request))
    state.context.show(nil)
    state.clearMarks()
  }
}
