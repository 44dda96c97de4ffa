import CNcurses
import Platform

/// What the terminfo database says about the user's terminal.
struct Terminfo {
  /// What ncurses may use. Scrolling, inserting and deleting are left out, since they would move pictures.
  private static let drawingNames: [String] = [
    "clear", "cup", "home", "cr", "hpa", "vpa", "cub", "cub1", "cuf", "cuf1", "cud", "cuu", "cuu1", "el", "ech", "bold",
    "dim", "sitm", "ritm", "smul", "rmul", "rev",
  ]
  private static let keyNames: [String: Key] = [
    "kcuu1": .up, "kcud1": .down, "kcub1": .left, "kcuf1": .right, "kpp": .pageUp, "knp": .pageDown, "khome": .home,
    "kend": .end, "kdch1": .delete, "kcbt": .backTab, "kent": .enter,
  ].merging((1...12).map { ("kf\($0)", .function($0)) }) { first, _ in first }

  /// For a machine with no terminfo database at all.
  static let builtIn: Terminfo = .init(
    colors: 256,
    strings: [
      "clear": "\u{1B}[H\u{1B}[2J", "cup": "\u{1B}[%i%p1%d;%p2%dH", "cr": "\r", "el": "\u{1B}[K", "bold": "\u{1B}[1m",
      "dim": "\u{1B}[2m", "smul": "\u{1B}[4m", "rev": "\u{1B}[7m",
    ])

  let colors: Int
  private let strings: [String: String]

  /// The entry for `name`, or a common one if this machine has never heard of it.
  static func load(_ name: String?) -> Terminfo {
    // ncurses has one current terminal, and an open screen would crash without its own.
    let current: OpaquePointer? = set_curterm(nil)
    defer { set_curterm(current) }
    for candidate in [name?.nonEmpty, "xterm-256color"] {
      var failure: Int32 = 0
      guard let candidate, setupterm(candidate, StandardStream.output.descriptor, &failure) == OK else { continue }
      defer { del_curterm(set_curterm(nil)) }
      var strings: [String: String] = [:]
      for name in drawingNames + keyNames.keys + ["dch", "ich"] {
        strings[name] = blossom_string_capability(name).map { withoutDelays(String(cString: $0)) }
      }
      return Terminfo(colors: Int(tigetnum("colors")), strings: strings)
    }
    return builtIn
  }

  var canMoveCursor: Bool { strings["cup"] != nil }
  var speaksANSI: Bool {
    strings["cup"] == Self.builtIn.strings["cup"] && ["cuf", "dim", "sitm", "smul"].allSatisfy { strings[$0] != nil }
  }
  var canShift: Bool { strings["dch"] != nil && strings["ich"] != nil }

  var keys: [Bytes: Key] {
    Self.keyNames.reduce(into: [:]) { keys, entry in
      if let sequence = strings[entry.key] { keys[Bytes(sequence.utf8)] = entry.value }
    }
  }

  /// This terminal as an entry that takes every colour number of `Palette`.
  ///
  /// Without `erases`, ncurses writes spaces instead: tmux drops every picture on a line that is partly erased.
  func entry(name: String, erases: Bool) -> TerminfoEntry {
    var strings: [String: String] = strings.filter { Self.drawingNames.contains($0.key) }
    if !erases {
      strings["el"] = nil
      strings["ech"] = nil
    }
    // tmux's entries omit these, and without them ncurses leaves the last cell blank.
    strings["smam"] = "\u{1B}[?7h"
    strings["rmam"] = "\u{1B}[?7l"
    strings["sgr0"] = "\u{1B}[m"
    strings["op"] = "\u{1B}[39;49m"
    strings["setaf"] = Self.colorSetter(3, bright: 9)
    strings["setab"] = Self.colorSetter(4, bright: 10)
    return TerminfoEntry(name: name, strings: strings)
  }

  private static func colorSetter(_ digit: Int, bright: Int) -> String {
    "\u{1B}[%?%p1%{255}%>%t\(digit)8;2;%p1%{65536}%/%{255}%&%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%d"
      + "%e%p1%{15}%>%t\(digit)8;5;%p1%d%e%p1%{7}%>%t\(bright)%p1%{8}%-%d%e\(digit)%p1%d%;m"
  }

  /// ncurses would sleep for a delay such as `$<50>`, which no terminal of today needs.
  private static func withoutDelays(_ value: String) -> String {
    guard value.utf8.contains(UInt8(ascii: "$")) else { return value }
    let parts: [Substring] = value.split(separator: "$", omittingEmptySubsequences: false)
    var result = String(parts[0])
    for part in parts.dropFirst() {
      if part.first == "<" {
        result += part.drop { $0 != ">" }.dropFirst()
      } else {
        result += "$" + part
      }
    }
    return result
  }
}
