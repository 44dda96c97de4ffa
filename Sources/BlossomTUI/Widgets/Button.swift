import Catalog

struct Button {
  let label: String
  let action: Action

  /// The buttons that suit an item.
  static func all(for item: Item, isSaved: Bool) -> [Button] {
    let play: [Button] = item.isPlayable ? [Button(label: "▶ Play", action: .play)] : []
    let keep: [Button] =
      Kind.saveable.contains(item.kind) ? [Button(label: isSaved ? "✓ Saved" : "↓ Download", action: .download)] : []
    return play + keep
  }
}

extension Item {
  var isPlayable: Bool { kind.isTitle || mediaURL != nil }

  /// The footer's entries for what can be done with it.
  var hints: [Hint] {
    (Kind.saveable.contains(kind) ? [Hint(.download, "download")] : []) + (isPlayable ? [Hint(.play, "play")] : [])
  }
}
