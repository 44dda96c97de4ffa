import Catalog
import Settings

/// Running the user's own commands.
extension Rule {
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
}
