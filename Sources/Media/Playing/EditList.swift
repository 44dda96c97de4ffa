/// mpv's address for several files that play as one. Each path has its length before it, so it may hold anything.
enum EditList {
  private static let scheme: String = "edl://"

  /// A single path stays as it is.
  static func address(of paths: [String]) -> String {
    guard paths.count > 1 else { return paths.first ?? "" }
    return scheme + paths.map { "%\($0.utf8.count)%\($0)" }.joined(separator: ";")
  }

  /// Nil unless it is an address as `address(of:)` writes them.
  static func paths(in address: String) -> [String]? {
    guard address.hasPrefix(scheme) else { return nil }
    var rest: Substring.UTF8View = address.dropFirst(scheme.count).utf8
    var paths: [String] = []
    while rest.first == UInt8(ascii: "%") {
      let digits: Substring.UTF8View = rest.dropFirst().prefix { $0 != UInt8(ascii: "%") }
      guard let length = UInt16(String(Substring(digits))) else { return nil }
      rest = rest.dropFirst(digits.count + 2)
      paths.append(String(decoding: rest.prefix(Int(length)), as: UTF8.self))
      rest = rest.dropFirst(Int(length) + 1)
    }
    return if rest.isEmpty && !paths.isEmpty { paths } else { nil }
  }
}
