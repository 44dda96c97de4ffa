import Imaging
import Platform

/// The terminal's answer to a query.
package enum TerminalReply: Equatable, Sendable {
  case name(String)
  /// Secondary device attributes.
  case model([Int])
  case background(RGB)
  case cellSize(Size)
  case sixelColors(Int)
  /// It repeated the colour that `Query.directColor` set.
  case keptDirectColor
  /// It was asked to show a kitty picture that it does not hold.
  case pictureMissing
  /// Primary device attributes, which every terminal answers, so they mark the end of a batch of queries.
  case attributes([Int])
  /// "Ready", which marks how far the terminal has read.
  case status

  /// From the contents of an OSC, DCS or APC string.
  init?(string: Bytes) {
    let text = String(decoding: string, as: UTF8.self)
    if text.hasPrefix(">|") {
      self = .name(String(text.dropFirst(2).prefix(80)).singleLine)
      return
    }
    if text.hasPrefix("1$r"), text.versionNumbers.suffix(4) == [2, 1, 2, 3] {
      self = .keptDirectColor
      return
    }
    if text.hasPrefix("G"), text.contains(";ENOENT") {
      self = .pictureMissing
      return
    }
    guard text.hasPrefix("11;rgb"), let list = text.split(separator: ":").last else { return nil }
    let channels: [UInt8] = list.split(separator: "/").prefix(3).compactMap { digits in
      guard digits.count <= 4, let value = UInt16(digits, radix: 16) else { return nil }
      return UInt8(Int(value) * 255 / (1 << (4 * digits.count) - 1))
    }
    guard channels.count == 3 else { return nil }
    self = .background(RGB(channels[0], channels[1], channels[2]))
  }
}
