import CNcurses
import Platform

/// A new terminfo entry, in the compiled format that term(5) describes.
///
/// ncurses has no public way to compile one, and the library that has may not be linked into a portable file.
struct TerminfoEntry {
  /// The format whose numbers have 32 bits.
  private static let magic: Int = 0o1036
  private static let largest: Int = 32_768
  private static let flags: Set<String> = ["am", "xenl", "msgr"]
  /// The entry takes default colours, and every 24-bit one.
  private static let extendedFlags: [String] = ["AX", "RGB"]
  private static let numbers: [String: Int] = [
    "cols": 80, "lines": 24, "colors": 2 * Int(Palette.directFlag), "pairs": 1 << 24,
  ]

  let name: String
  /// By their short names, such as `cup`.
  let strings: [String: String]

  /// The value of `TERMINFO` that hands this entry to ncurses. Nil if it is too large for the format.
  var variableValue: String? {
    let compiled: Bytes = standardPart + Self.extendedPart
    guard compiled.count <= Self.largest else { return nil }
    let digits = Bytes("0123456789abcdef".utf8)
    var value = Bytes("hex:".utf8)
    for byte in compiled {
      value.append(digits[Int(byte >> 4)])
      value.append(digits[Int(byte & 15)])
    }
    return String(decoding: value, as: UTF8.self)
  }

  private var standardPart: Bytes {
    let names: Bytes = Bytes(name.utf8) + [0]
    let flags: Bytes = Self.names(in: blossom_flag_names()).map { Self.flags.contains($0) ? 1 : 0 }
    let numbers: [Int] = Self.names(in: blossom_number_names()).map { Self.numbers[$0] ?? -1 }
    let table: (offsets: [Int], text: Bytes) = Self.table(
      of: Self.names(in: blossom_string_names()).map { strings[$0] })
    var part: Bytes = []
    part.append([Self.magic, names.count, flags.count, numbers.count, table.offsets.count, table.text.count], size: 2)
    part += names + flags
    part.append(numbers, size: 4)
    part.append(table.offsets, size: 2)
    part += table.text
    part.padToEven()
    return part
  }

  private static var extendedPart: Bytes {
    let table: (offsets: [Int], text: Bytes) = table(of: extendedFlags)
    var part: Bytes = []
    part.append([extendedFlags.count, 0, 0, table.offsets.count, table.text.count], size: 2)
    part += extendedFlags.map { _ in 1 }
    part.append(table.offsets, size: 2)
    return part + table.text
  }

  /// What is absent has the offset -1.
  private static func table(of strings: [String?]) -> (offsets: [Int], text: Bytes) {
    var offsets: [Int] = []
    var text: Bytes = []
    for string in strings {
      offsets.append(string == nil ? -1 : text.count)
      if let string { text += Bytes(string.utf8) + [0] }
    }
    return (offsets, text)
  }

  private static func names(in list: UnsafePointer<UnsafePointer<CChar>?>?) -> [String] {
    var names: [String] = []
    while let name = list?[names.count] { names.append(String(cString: name)) }
    return names
  }
}

extension Bytes {
  fileprivate mutating func padToEven() {
    if !count.isMultiple(of: 2) { append(0) }
  }

  /// Integers start at an even place, and have their lowest byte first.
  fileprivate mutating func append(_ integers: [Int], size: Int) {
    padToEven()
    for integer in integers {
      for place in 0..<size { append(UInt8(truncatingIfNeeded: integer >> (8 * place))) }
    }
  }
}
