import Terminal

extension ActionGroup {
  static let app: ActionGroup = .init(
    heading: "Blossom", actions: [.palette, .refresh, .redraw, .help, .suspend, .quit])
}

extension Action {
  static let palette: Action = .init(
    "palette", "find a command", label: "commands", keys: [":"],
    run: { state, picks in state.context.overlay = PaletteOverlay(state.paletteEntries, about: picks.first?.item.name) }
  )

  static let refresh: Action = .init("refresh", "refresh, or retry", keys: ["r"])

  static let redraw: Action = .init(
    "redraw", "redraw", keys: [.control("l")], worksUnderOverlay: true,
    run: { state, _ in state.context.effects.append(.redraw) })

  static let help: Action = .init(
    "help", "help", keys: ["?"],
    run: { state, _ in state.context.overlay = HelpOverlay() })

  static let suspend: Action = .init(
    "suspend", "suspend", keys: [.control("z")], worksUnderOverlay: true,
    run: { state, _ in state.context.effects.append(.suspend) })

  static let quit: Action = .init(
    "quit", "quit", keys: ["q", .control("c")],
    run: { state, _ in
      if state.navigation.hasDashboard && !state.navigation.showsDashboard {
        state.navigation.returnToDashboard()
      } else {
        state.context.effects.append(.quit)
      }
    })
}
