import Catalog
import Library
import Platform

/// The notes of all a title's viewings in one cell of Blossom's CSV, oldest first.
///
/// They look like `No day. | 2026-03-14 S2 E4: Slow.\nBut good.` A backslash goes before `n` for a line break, and
/// before a bar, a colon or a backslash that is only text. So each item stays one line of the file. An
/// estimated day has `~` before it.
enum DiaryNotes {
  private static let separator: String = " | "

  static func cell(for row: ImportRow) -> String {
    let isShow = row.item.kind == .tv
    let notes: [String] = row.viewings.filter { $0.note != nil }.map { viewing in
      let note: String = escaped(viewing.note ?? "")
      let day: String? = viewing.day.map { (viewing.isDayEstimated ? "~" : "") + $0.description }
      let occasion: [String] = [day, viewing.episode?.description].compactMap(\.self)
      guard occasion.isEmpty else { return "\(escaped(occasion.joined(separator: " "))): \(note)" }
      // A note with no day may itself start as if it had one.
      guard labelled(note, isShow: isShow) != nil else { return note }
      return note.replacing(": ", with: #"\: "#)
    }
    return notes.joined(separator: separator)
  }

  /// One viewing for each note. Files from before there were escapes have their bars and backslashes as they stand.
  static func viewings(in cell: String, isShow: Bool, hasEscapes: Bool) -> [ImportedViewing] {
    var viewings: [ImportedViewing] = []
    for piece in cell.utf8.split(separator: separator.utf8).map({ String(decoding: $0, as: UTF8.self) }) {
      if let viewing = labelled(piece, isShow: isShow) {
        viewings.append(viewing)
      } else if !hasEscapes, let last = viewings.indices.last {
        viewings[last].note?.append(separator + piece)
      } else {
        viewings.append(ImportedViewing(note: piece))
      }
    }
    guard hasEscapes else { return viewings }
    for index in viewings.indices { viewings[index].note = viewings[index].note.map(unescaped) }
    return viewings
  }

  static func escaped(_ note: String) -> String {
    var text = ""
    for scalar in note.withoutControls.trimmed.unicodeScalars {
      switch scalar {
      case "\n": text += #"\n"#
      case "\\", "|": text.unicodeScalars += ["\\", scalar]
      default: text.unicodeScalars.append(scalar)
      }
    }
    return text
  }

  /// Any other backslash was typed in a spreadsheet, and stays.
  static func unescaped(_ text: String) -> String {
    var note = String.UnicodeScalarView()
    var rest: Substring.UnicodeScalarView = text[...].unicodeScalars
    while let scalar = rest.popFirst() {
      guard scalar == "\\", let next = rest.first, #"n\|:"#.unicodeScalars.contains(next) else {
        note.append(scalar)
        continue
      }
      note.append(next == "n" ? "\n" : next)
      rest.removeFirst()
    }
    return String(note)
  }

  /// Nil unless the text starts with a day, an episode or both, and then a colon.
  private static func labelled(_ text: String, isShow: Bool) -> ImportedViewing? {
    var rest: Substring = text[...]
    let mark: Int = rest.hasPrefix("~") ? 1 : 0
    var viewing = ImportedViewing(day: Day(String(rest.dropFirst(mark).prefix(10))))
    if viewing.day != nil {
      rest = rest.dropFirst(mark + 10)
      viewing.isDayEstimated = mark > 0
    }
    if isShow, let found = episode(startingAt: rest.drop { $0 == " " }) {
      viewing.episode = found.episode
      rest = found.rest
    }
    guard viewing.day != nil || viewing.episode != nil, rest.utf8.starts(with: ": ".utf8) else { return nil }
    viewing.note = String(rest.unicodeScalars.dropFirst(2))
    return viewing
  }

  /// Reads what `EpisodeReference.description` writes: `S2 E4`, `S2 “Name”`, `“Name”` or `Special`.
  private static func episode(startingAt text: Substring) -> (episode: EpisodeReference, rest: Substring)? {
    let label: Substring = text.prefix { $0 != ":" }
    if label == "Special" { return (EpisodeReference(season: 0, named: "Special"), text[label.endIndex...]) }
    if let numbered = EpisodeReference(String(label)), numbered.description == label {
      return (numbered, text[label.endIndex...])
    }
    // Matching a pattern is slow, and few episodes go by their names.
    guard label.contains("“") else { return nil }
    guard let named = text.prefixMatch(of: /(?:S(\d{1,4}) )?“(.{1,300}?)”(?=: )/) else { return nil }
    let season: Int = named.1.flatMap { Int($0) } ?? 0
    return (EpisodeReference(season: season, named: unescaped(String(named.2))), text[named.range.upperBound...])
  }
}
