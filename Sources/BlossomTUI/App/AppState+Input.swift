import Catalog
import Library
import Terminal

extension AppState {
  mutating func take(_ input: Input) {
    if context.notice?.isProblem == true { context.show(nil) }
    if input == .key(.control("c")) { return context.effects.append(.quit) }
    if context.overlay == nil, withScreen({ $0.type(input, &$1) }) == true { return }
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
    case .wheel(let direction, _, _): perform(Action(wheel: direction))
    case .paste:
      // A paste is never keys. Where there is no field for it, it is a search.
      guard !showsDashboard else { return }
      perform(.find)
      withScreen { $0.type(input, &$1) }
    }
  }

  mutating func perform(_ action: Action) {
    if withScreen({ $0.perform(action, &$1) }) == true { return }
    if let chosen = Tab.allCases.first(where: { $0.action == action }) { return show(chosen) }
    switch action {
    case .nextTab: show(tab.cycled(by: 1))
    case .previousTab: show(tab.cycled(by: -1))
    case .back: goBack()
    case .find:
      if showsDashboard || tab != .downloads { show(.search) }
      stacks[tab] = stacks[tab].map { Array($0.prefix(1)) }
      withScreen { $0.perform(.find, &$1) }
    case .undo where tab == .downloads:
      if let removed = deleted.popLast() {
        context.effects.append(.change(.restore(removed)))
      } else {
        context.say(Words.nothingToUndo)
      }
    case .play: togglePlaying(screen.pick)
    case .help: context.overlay = HelpOverlay()
    case .redraw: context.effects.append(.redraw)
    case .suspend: context.effects.append(.suspend)
    case .quit where dashboard != nil && !showsDashboard: showsDashboard = true
    case .quit: context.effects.append(.quit)
    default:
      if let pick = screen.pick { perform(action, on: pick) }
    }
  }

  private mutating func perform(_ action: Action, on pick: Pick) {
    let item: Item = pick.item
    let marks: Marks? = context.marks[item.id]
    switch action {
    case .open:
      if showsDashboard { (tab, stacks[.home]) = (.home, stacks[.home].map { Array($0.prefix(1)) }) }
      context.pageToOpen = pick
    case .playAll: playOn(from: pick)
    case .browse: context.effects.append(.browse(url: item.link, name: item.name))
    case .copy: context.copy(item.link)
    case _ where !Kind.saveable.contains(item.kind): break
    case .download: context.effects.append(.change(.save(item, pick.detail)))
    case .watched: context.effects.append(.change(.watched(item, on: marks?.isWatched == true ? nil : context.today)))
    case .rate: context.overlay = RatingOverlay(item: item, rating: marks?.rating ?? 0)
    case .delete where tab == .downloads && !showsDashboard && marks != nil:
      context.effects.append(.change(.remove(item)))
      if hasOpenPage { goBack() }
    case .delete where marks != nil: context.say(Words.deleteOnlyInDownloads(key: context.keys[.downloads]))
    default: break
    }
  }

  private mutating func show(_ chosen: Tab) {
    (tab, showsDashboard) = (chosen, false)
    withScreen { $0.arrive(&$1) }
  }

  private mutating func goBack() {
    if hasOpenPage { stacks[tab]?.removeLast() } else if dashboard != nil { showsDashboard = true }
  }

  private mutating func click(x: Int, y: Int) {
    switch view().target(x: x, y: y) {
    case .action(let action): perform(action)
    case .button(let action, let spot):
      withScreen { $0.select(spot, &$1) }
      perform(action)
    case .spot(let spot):
      if withScreen({ $0.select(spot, &$1) }) == true { perform(.open) }
    case nil: break
    }
  }

  private mutating func giveOverlay(_ input: Input) {
    guard var overlay = context.overlay.take() else { return }
    var action: Action? =
      switch input {
      case .key(let key): context.keys.action(for: key)
      case .wheel(let direction, _, _): Action(wheel: direction)
      case .click: .back
      case .paste: nil
      }
    if case .key(let key) = input, overlay.type(key) { action = nil }
    switch action {
    case .back, .quit: return
    case .redraw: context.effects.append(.redraw)
    case .suspend: context.effects.append(.suspend)
    case .some(let action):
      switch overlay.perform(action, &context) {
      case .close: return
      case .choose(let choices): withScreen { $0.choose(choices, &$1) }
      case .stay: break
      }
    case nil: break
    }
    context.overlay = overlay
  }
}

extension Action {
  fileprivate init(wheel direction: Key) {
    self = direction == .up ? .up : direction == .down ? .down : direction == .left ? .left : .right
  }
}

extension Context {
  mutating func copy(_ url: String) {
    effects.append(.copy(url))
    // A terminal never confirms a copy, so the link shows too.
    say(Words.copied(url))
  }
}
