import Platform

/// One line of the palette.
struct PaletteEntry {
  /// How well some typed words fit an entry, the best first.
  enum Fit: Comparable {
    case wholeLabel, wholeName, labelStart, wordStarts, otherWords, scatteredLetters
  }

  let action: Action
  let label: String
  /// What kind of entry it is, such as `Watching`.
  let group: String
  /// Such as `3 marked`, if it acts on those and not on the selected title.
  var reach: String?

  /// Nil if it does not fit at all. `typed` is folded, and has single spaces.
  func fit(_ typed: String) -> Fit? {
    let label = label.folded
    let name = action.name.folded
    let words = typed.split(separator: " ")
    if label == typed { return .wholeLabel }
    if name == typed { return .wholeName }
    if label.hasPrefix(typed) { return .labelStart }
    if words.allSatisfy({ " \(label)".contains(" \($0)") }) { return .wordStarts }
    let everything = "\(label) \(name) \(action.meaning.folded) \(group.folded)"
    if words.allSatisfy({ everything.contains($0) }) { return .otherWords }
    if words.allSatisfy({ Self.holdsInOrder($0, in: label) }) { return .scatteredLetters }
    return nil
  }

  private static func holdsInOrder(_ letters: Substring, in text: String) -> Bool {
    var rest = letters
    for letter in text where letter == rest.first { rest = rest.dropFirst() }
    return rest.isEmpty
  }
}

extension [PaletteEntry] {
  /// Those that fit, the best first. Those that fit equally well keep their order.
  func fitting(_ text: String) -> [PaletteEntry] {
    let typed = text.singleLine.folded
    guard !typed.isEmpty else { return self }
    let fits: [(entry: PaletteEntry, fit: PaletteEntry.Fit)] = compactMap { entry in
      entry.fit(typed).map { (entry, $0) }
    }
    return fits.sorted { $0.fit < $1.fit }.map(\.entry)
  }
}
