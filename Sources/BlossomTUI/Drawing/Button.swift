import Catalog
import Library

struct Button {
  let label: String
  let action: Action

  /// The buttons that suit an item. `copy` is the user's own file of it, which changes a label but not how many there are.
  static func all(for item: Item, isSaved: Bool, copy: OwnedCopy? = nil) -> [Button] {
    var buttons: [Button] = []
    var play = item.kind.isTitle ? "▶ Play trailer" : "▶ Play"
    if let copy {
      play = [copy.resume == nil ? "▶ Play" : "▶ Resume", copy.label].compactMap(\.self).joined(separator: " ")
    }
    if item.isPlayable { buttons.append(Button(label: play, action: .play)) }
    // Beside a real file, "Download" would promise a copy of it.
    let save = if copy == nil { "↓ Download" } else { "+ Save" }
    if item.isSaveable { buttons.append(Button(label: isSaved ? "✓ Saved" : save, action: .download)) }
    return buttons
  }
}
