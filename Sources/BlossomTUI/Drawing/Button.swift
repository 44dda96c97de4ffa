import Catalog

struct Button {
  let label: String
  let action: Action

  /// The buttons that suit an item.
  static func all(for item: Item, isSaved: Bool) -> [Button] {
    var buttons: [Button] = []
    let play = item.kind.isTitle ? "▶ Play trailer" : "▶ Play"
    if item.isPlayable { buttons.append(Button(label: play, action: .play)) }
    if item.isSaveable { buttons.append(Button(label: isSaved ? "✓ Saved" : "↓ Download", action: .download)) }
    return buttons
  }
}
