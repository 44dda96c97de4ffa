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
  static let builtIn: Terminfo = Terminfo(
    colors: 256,
    strings: [
      "clear": "\u{1B}[H\u{1B}[2J", "cup": "\u{1B}[%i%p1%d;%p2%dH", "cr": "\r", "el": "\u{1B}[K", "bold": "\u{1B}[1m",
      "dim": "\u{1B}[2m", "smul": "\u{1B}[4m", "rev": "\u{1B}[7m",
    ])

  let colors: Int
  private let strings: [String: String]

  /// The entry for `name`, or a common one if this machine has never heard of it.
  static func load(_ name: String?) -> Terminfo {
    for candidate in [name?.nonEmpty, "xterm-256color"] {
      var failure: Int32 = 0
      guard let candidate, setupterm(candidate, STDOUT_FILENO, &failure) == OK else { continue }
      defer { del_curterm(set_curterm(nil)) }
      var strings: [String: String] = [:]
      for name in drawingNames + keyNames.keys {
        strings[name] = blossom_string_capability(name).map { withoutDelays(String(cString: $0)) }
      }
      return Terminfo(colors: Int(tigetnum("colors")), strings: strings)
    }
    return builtIn
  }

  var canMoveCursor: Bool { strings["cup"] != nil }

  var keys: [Bytes: Key] {
    Self.keyNames.reduce(into: [:]) { keys, entry in
      if let sequence = strings[entry.key] { keys[Bytes(sequence.utf8)] = entry.value }
    }
  }

  /// This terminal as a compiled entry (see term(5)) that takes every colour number of `Palette`.
  ///
  /// Without `erases`, ncurses writes spaces instead: tmux drops every picture on a line that is partly erased.
  func compiled(name: String, erases: Bool) -> Bytes {
    var strings: [String: String] = strings.filter { Self.drawingNames.contains($0.key) }
    if !erases { (strings["el"], strings["ech"]) = (nil, nil) }
    // tmux's entries omit these, and without them ncurses leaves the last cell blank.
    (strings["smam"], strings["rmam"]) = ("\u{1B}[?7h", "\u{1B}[?7l")
    (strings["sgr0"], strings["op"]) = ("\u{1B}[m", "\u{1B}[39;49m")
    (strings["setaf"], strings["setab"]) = (Self.colorSetter(3, bright: 9), Self.colorSetter(4, bright: 10))
    var (offsets, table): ([Int], Bytes) = ([], [])
    while let name = blossom_string_name(Int32(offsets.count)) {
      let value: String? = strings[String(cString: name)]
      offsets.append(value == nil ? -1 : table.count)
      if let value { table.add(value + "\0") }
    }
    let flags: Bytes = (0...14).map { [1, 4, 14].contains($0) ? 1 : 0 }  // am, xenl and msgr
    var numbers: [Int] = [Int](repeating: -1, count: 15)
    (numbers[0], numbers[2], numbers[13], numbers[14]) = (80, 24, 1 << 25, 1 << 24)  // cols, lines, colors, pairs

    var entry: Bytes = []
    func add(_ values: [Int], width: Int) {
      if entry.count % 2 == 1 { entry.append(0) }
      for value in values {
        for byte in 0..<width { entry.append(UInt8(truncatingIfNeeded: value >> (8 * byte))) }
      }
    }
    add([0o1036, name.utf8.count + 1, flags.count, numbers.count, offsets.count, table.count], width: 2)
    entry += Bytes(name.utf8) + [0] + flags
    add(numbers, width: 4)
    add(offsets, width: 2)
    entry += table
    // Two extended flags, both set: AX for default colours and RGB for direct ones.
    add([2, 0, 0, 2, 7, 0x0101, 0, 3], width: 2)
    entry.add("AX\0RGB\0")
    return entry
  }

  private static func colorSetter(_ digit: Int, bright: Int) -> String {
    "\u{1B}[%?%p1%{255}%>%t\(digit)8;2;%p1%{65536}%/%{255}%&%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%d"
      + "%e%p1%{15}%>%t\(digit)8;5;%p1%d%e%p1%{7}%>%t\(bright)%p1%{8}%-%d%e\(digit)%p1%d%;m"
  }

  /// ncurses would sleep for a delay such as `$<50>`, which no terminal of today needs.
  private static func withoutDelays(_ value: String) -> String {
    guard value.utf8.contains(UInt8(ascii: "$")) else { return value }
    let parts: [Substring] = value.split(separator: "$", omittingEmptySubsequences: false)
    return parts.dropFirst().reduce(String(parts[0])) {
      $0 + ($1.first == "<" ? $1.drop { $0 != ">" }.dropFirst() : "$" + $1)
    }
  }
}
