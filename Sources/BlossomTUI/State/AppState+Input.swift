import Settings
import Terminal

extension AppState {
  mutating func take(_ input: Input) {
    if context.notice?.waitsForKey == true { context.show(nil) }
    if input == .key(.control("c")) { return context.effects.append(.quit) }
    if takeUpRating(with: input) { return }
    if context.overlay == nil, withScreen({ $0.type(input, &$1) }) { return }
    if withOverlay({ $0.type(input, &$1) }) { return }
    // Esc and a quick key after it reach a terminal program as Alt and that key.
    if case .key(let key) = input, case .alt(let character) = key, context.keys.action(for: key) == nil {
      take(.key(.escape))
      return take(.key(.character(character)))
    }
    if context.overlay != nil { return giveOverlay(input) }
    switch input {
    case .key(let key):
      if let action = context.keys.action(for: key) { perform(screen.action(for: action)) }
    case .click(let x, let y): click(x: x, y: y)
    case .wheel(let direction, _, _): perform(.move(towards: direction))
    case .paste:
      // A paste is never keys. Where there is no field for it, it is a search.
      guard !navigation.showsDashboard else { return }
      perform(.find)
      withScreen { $0.type(input, &$1) }
    }
  }

  /// Whether the action would do anything here, with these titles selected.
  func canPerform(_ action: Action, on picks: [Pick]) -> Bool {
    func applies(to picks: [Pick]) -> Bool { Rule.of(action)?.applies(self, picks) ?? false }
    if action.takesSeveral, marked?.refuses(action) == true { return false }
    if action.takesSeveral, let marked { return applies(to: marked.sample) }
    if action == .back && marked != nil { return true }
    return applies(to: picks) || screen.handles(action)
  }

  /// Acts on the marked titles if it can, and otherwise lets the screen carry the action out. Failing both, the action
  /// does what it does everywhere, or says why it cannot.
  mutating func perform(_ action: Action) {
    if action == .back && marked != nil { return clearMarks() }
    if marked?.refuses(action) == true { return context.say(Words.notForMarkedLines) }
    let markedPicks = markedPicks(for: action)
    if markedPicks == nil, withScreen({ $0.perform(action, &$1) }) { return }
    guard let rule = Rule.of(action) else { return }
    let picks = markedPicks ?? picks
    if rule.applies(self, picks) {
      rule.run(&self, picks)
    } else if let refusal = rule.refusal(self, picks) {
      context.say(refusal)
    }
  }

  /// Whether a title's page shows, above a list that can be picked from.
  var canPickAgain: Bool { screen is DetailScreen && navigation.beneath?.handles(.random) == true }

  mutating func show(_ tab: Tab) {
    navigation.show(tab)
    withScreen { $0.arrive(&$1) }
  }

  mutating func go(to view: DownloadsView) {
    navigation.show(.downloads)
    navigation.closePages()
    withScreen { screen, context in
      guard var downloads = screen as? DownloadsScreen else { return }
      downloads.show(view)
      // If the tab was left while its filter was being typed in, the next keys would go there.
      _ = downloads.type(.key(.enter), &context)
      downloads.arrive(&context)
      screen = downloads
    }
  }

  /// Where there is nothing to narrow, Search's panel opens. The words that follow the key must not act on titles.
  mutating func narrowElsewhere() {
    navigation.closePages()
    if !screen.handles(.narrow) { show(.search) }
    navigation.closePages()
    withScreen { screen, context in
      _ = screen.type(.key(.down), &context)
      screen.perform(.narrow, &context)
    }
  }

  /// Goes to this tab's own field if it has one, and otherwise to Search's.
  mutating func goToField() {
    if !navigation.root.handles(.find) { show(.search) }
    navigation.closePages()
    withScreen { $0.perform(.find, &$1) }
  }

  private mutating func click(x: Int, y: Int) {
    switch view().target(x: x, y: y) {
    case .action(let action): perform(action)
    case .button(let action, let spot):
      withScreen { $0.select(spot, &$1) }
      perform(action)
    case .spot(let spot):
      if withScreen({ $0.select(spot, &$1) }) { perform(.open) }
    case nil: break
    }
  }

  private mutating func giveOverlay(_ input: Input) {
    let action: Action? =
      switch input {
      case .key(.escape), .click: .back
      case .key(let key): context.keys.action(for: key)
      case .wheel(let direction, _, _): .move(towards: direction)
      case .paste: nil
      }
    switch action {
    case Action.back?, Action.quit?: context.closeOverlay()
    case let action? where action.worksUnderOverlay: Rule.of(action)?.run(&self, [])
    case let action?: withOverlay { $0.perform(action, &$1) }
    case nil: break
    }
  }

  /// False if there is no panel, or `body` gives no outcome.
  @discardableResult
  private mutating func withOverlay(_ body: (inout any Overlay, inout Context) -> OverlayOutcome?) -> Bool {
    guard var overlay = context.overlay.take() else { return false }
    let outcome = body(&overlay, &context)
    switch outcome {
    case .close: return true
    case .finish(let finish):
      withScreen(finish)
      return true
    case .perform(let action):
      perform(screen.action(for: action))
      return true
    case .update(let update): withScreen(update)
    case .stay, nil: break
    }
    context.overlay = overlay
    return outcome != nil
  }
}
