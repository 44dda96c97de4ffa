import Library
import Settings

/// What the keys do while a named list shows.
extension DownloadsScreen {
  func listHandler(for action: Action) -> Handler? {
    guard let name = list.filter.list else { return nil }
    if action == .editList { return { _, context in context.overlay = Self.choices(forList: name) } }
    guard let item = pick?.item else { return nil }
    switch action {
    case .moveEarlier: return reordering(name, .move(item, .earlier))
    case .moveLater: return reordering(name, .move(item, .later))
    case .moveToTop: return reordering(name, .move(item, .toTop))
    case .moveToBottom: return reordering(name, .move(item, .toBottom))
    case .note:
      let note: String = list.card(at: list.position.index)?.note ?? ""
      return { _, context in
        // A card that was taken off lingers.
        let isOnList: Bool = context.library.marks[item.id]?.lists.contains(name) ?? true
        guard isOnList else { return context.say("\(item.name) is not on \(name)") }
        ListNoteOverlay.open(ListNote(list: name, item: item, stored: note), &context)
      }
    default: return nil
    }
  }

  /// In any other order, or with titles left out, the card would not move as it seems to.
  private func reordering(_ name: String, _ move: ListChange) -> Handler {
    guard list.filter.isWholeListInOrder else { return { _, context in context.say(Words.reorderNeedsWholeList) } }
    return { _, context in context.apply(.list(name, move)) }
  }

  private static func choices(forList name: String) -> ChoiceOverlay {
    let rename = ChoiceOverlay.Choice(label: "Rename") { $0.overlay = FieldOverlay(renamingList: name) }
    let delete = ChoiceOverlay.Choice(label: "Delete the list, but keep its titles") { $0.apply(.list(name, .delete)) }
    return ChoiceOverlay(title: name, choices: [rename, delete])
  }
}
