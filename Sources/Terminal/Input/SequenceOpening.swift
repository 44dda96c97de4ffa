import Platform

/// Tells the rest of an escape sequence from typing, when its Esc came long before it.
enum SequenceOpening {
  case whole, partial, none

  /// How replies and mouse reports go on after their Esc. A `#` stands for any digit.
  private static let replies: [String] = [
    "P>|", "P!|", "P#$", "P#+", "]#;", "]##;", "_G", "[?#", "[>#", "[<#", "[#n", "[#;", "[##;",
  ]
  /// Special keys, pastes and focus reports, some of which a person might well type one by one.
  private static let keys: [String] = ["[#~", "[##~", "[###~", "[I", "[O", "[A", "[B", "[C", "[D"]

  init(_ bytes: Bytes, mayBeKey: Bool) {
    let shape: Bytes = bytes.map { (0x30...0x39).contains($0) ? UInt8(ascii: "#") : $0 }
    let known: [String] = if mayBeKey { Self.replies + Self.keys } else { Self.replies }
    if known.contains(where: { $0.utf8.elementsEqual(shape) }) {
      self = .whole
    } else if known.contains(where: { $0.utf8.starts(with: shape) }) {
      self = .partial
    } else {
      self = .none
    }
  }
}
