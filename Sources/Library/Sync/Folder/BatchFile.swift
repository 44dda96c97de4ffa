import Platform

/// A batch in a folder, under a name such as `laptop-3f9a1c.0.8d2e61b07c4f5a39.5120.blossom`.
///
/// The name has the machine, the two checkpoints and the size, so a file never changes once it has one.
struct BatchFile: Hashable, Sendable {
  static let ending: String = ".blossom"

  let machine: String
  let after: Int
  let through: Int
  let size: Int

  var name: String { "\(machine).\(Self.written(after)).\(Self.written(through)).\(size)\(Self.ending)" }

  private static func written(_ token: Int) -> String { String(UInt(bitPattern: token), radix: 16) }
}

extension BatchFile {
  /// Nil for any other file, such as one that a copying tool is still writing under a name of its own.
  init?(name: String) {
    let parts: [Substring] = name.split(separator: ".", omittingEmptySubsequences: false)
    guard parts.count == 5, let after = UInt(parts[1], radix: 16), let through = UInt(parts[2], radix: 16),
      let size = Int(parts[3]), size > 0
    else { return nil }
    self.init(machine: String(parts[0]), after: Int(bitPattern: after), through: Int(bitPattern: through), size: size)
    guard self.name == name else { return nil }
  }

  /// A name for a store's own files.
  static func machineName(forStoreAt path: String) -> String {
    let host: String = Environment.hostName
    let firstLabel: Substring.UTF8View = host.lowercased().utf8.prefix { $0 != UInt8(ascii: ".") }
    let plain: Bytes = firstLabel.filter { $0.isLowercaseLetter || $0.isDigit }
    return String(decoding: plain.prefix(24), as: UTF8.self) + "-" + StoreLocation.machineMark(forStoreAt: path)
  }
}
