import Platform

/// Tells the rest of an escape sequence from typing, when its Esc came long before it.
enum SequenceOpening {
  case whole, partial, none

  /// How replies, reports and special keys go on after their Esc. A `#` stands for any digit.
  private static let known: [Bytes] = [
    "P>|", "P!|", "P#$", "P#+", "]#;", "]##;", "_G", "[?#", "[>#", "[<#", "[#n", "[#;", "[##;", "[#~", "[##~", "[###~",
    "[I", "[O", "[A", "[B", "[C", "[D",
  ].map { Bytes($0.utf8) }

  init(_ bytes: Bytes) {
    let shape: Bytes = bytes.map { (0x30...0x39).contains($0) ? UInt8(ascii: "#") : $0 }
    if Self.known.contains(shape) {
      self = .whole
    } else if Self.known.contains(where: { $0.starts(with: shape) }) {
      self = .partial
    } else {
      self = .none
    }
  }
}
