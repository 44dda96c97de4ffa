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
    } else if text.hasPrefix("1$r"), Self.repeatsDirectColor(text) {
      self = .keptDirectColor
    } else if text.hasPrefix("G"), text.contains(";ENOENT") {
      self = .pictureMissing
    } else if text.hasPrefix("11;rgb"), let color = Self.color(in: text) {
      self = .background(color)
    } else {
      return nil
    }
  }

  /// Terminals write the colour with colons or semicolons, so only its numbers are compared: 2 for RGB, then 1, 2, 3.
  private static func repeatsDirectColor(_ reply: String) -> Bool { reply.numbers.suffix(4) == [2, 1, 2, 3] }

  /// Reads the end of `11;rgb:1e1e/1e1e/2e2e`. A channel has from one to four hexadecimal digits.
  private static func color(in reply: String) -> RGB? {
    guard let list = reply.split(separator: ":").last else { return nil }
    let channels: [UInt8] = list.split(separator: "/").prefix(3).compactMap { digits in
      guard digits.count <= 4, let value = UInt16(digits, radix: 16) else { return nil }
      let largest: Int = (1 << (4 * digits.count)) - 1
      return UInt8(Int(value) * 255 / largest)
    }
    guard channels.count == 3 else { return nil }
    return RGB(channels[0], channels[1], channels[2])
  }
}

extension String {
  /// Each run of digits, as a number.
  var numbers: [Int] { split { !$0.isNumber }.compactMap { Int($0) } }
}
