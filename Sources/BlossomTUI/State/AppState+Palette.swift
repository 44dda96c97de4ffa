import Platform
import Settings

extension AppState {
  /// All that can be done here. The commands and watching come first, and moving about comes last. A newcomer has
  /// setting up before watching.
  var paletteEntries: [PaletteEntry] {
    var leading: [ActionGroup] = [context.commands.stopping] + context.keys.commandGroups + [.watching]
    if context.library.status?.total == 0 { leading.insert(.settingUp, at: leading.count - 1) }
    let trailing: [ActionGroup] = [.tabs, .app, .moving]
    let placed = (leading + trailing).map(\.heading)
    let others = ActionGroup.all.filter { !placed.contains($0.heading) }
    return (leading + others).flatMap(entries(in:)) + viewEntries + trailing.flatMap(entries(in:))
  }

  /// The screen's word for an action that it carries out in a way of its own, such as `take off` for deleting.
  private func ownLabel(for action: Action) -> String? {
    if action == .delete, let removalLabel { return removalLabel }
    guard screen.handles(action) else { return nil }
    return screen.hints(context).first { $0.onlyAction == action && $0.label != action.label }?.label
  }

  private func entries(in group: ActionGroup) -> [PaletteEntry] {
    let picks = picks
    return group.actions.filter { $0 != .palette && canPerform($0, on: picks) }.map { action in
      let reach = markedPicks(for: action).map { Words.marked($0.count) }
      return PaletteEntry(action: action, label: label(for: action), group: group.heading, reach: reach)
    }
  }

  private func label(for action: Action) -> String {
    // A command is called just what the user called it.
    guard !context.keys.commands.contains(action) else { return action.meaning }
    var label = ownLabel(for: action) ?? action.meaning
    if action == .back && marked != nil { label = "clear the marks" }
    return label.capitalisedFirst
  }

  private var viewEntries: [PaletteEntry] {
    let views: [DownloadsView] = DownloadsView.offered(context.library, current: .titles(.all))
    // To Watch and Everything are always there, even with nothing in them.
    guard context.library.status?.total ?? 0 > 0 || views.count > 2 else { return [] }
    return views.map { view in
      let action = Action(view.name, for: .showView(view))
      guard case .list = view else { return PaletteEntry(action: action, label: view.name, group: "Downloads view") }
      return PaletteEntry(action: action, label: view.name, group: "Your list")
    }
  }

}
