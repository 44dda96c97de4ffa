import Platform

/// Makes what a command printed fit to show.
struct CommandOutput {
  private static let hidden: String = "REDACTED"
  private static let mostColumns: Int = 240

  private let secrets: [String]

  /// Besides Blossom's own keys, it hides each variable whose name says that it is one.
  init(keys: [String], environment: [String: String]) {
    let signs: [String] = ["KEY", "TOKEN", "SECRET", "PASSWORD"]
    let inherited: [String] = environment.compactMap { name, value in
      guard value.count >= 8, signs.contains(where: { name.uppercased().contains($0) }) else { return nil }
      return value
    }
    // The longest first, since one may be part of another.
    secrets = (keys + inherited).sorted { $0.count > $1.count }
  }

  /// The last line that says anything, without colours or keys. Nil if there is none.
  func lastLine(of printed: String) -> String? {
    var text: String = printed.replacing(#/\x{1B}\[[0-9;?]*[A-Za-z]/#, with: "")
    for secret in secrets { text = text.replacing(secret, with: Self.hidden) }
    let lines: [String] = text.split(whereSeparator: \.isNewline).map { String($0).singleLine }
    guard let last = lines.last(where: { !$0.isEmpty }) else { return nil }
    return Self.hidingLikelyKeys(in: String(last.prefix(4 * Self.mostColumns))).truncated(to: Self.mostColumns)
  }

  /// Programs quote their arguments when they fail, and those may hold the key of some other service.
  private static func hidingLikelyKeys(in line: String) -> String {
    let labelled: Regex<(Substring, Substring)> =
      #/(?i)((?:key|token|secret|password)=|api-?key: ?|bearer )[^\s&"']+/#
    let long: Regex<Substring> = #/[A-Za-z0-9]{20,}/#
    let rest: String = line.replacing(labelled) { "\($0.1)\(hidden)" }
    return rest.replacing(long) { $0.output.contains(where: \.isNumber) ? hidden : String($0.output) }
  }
}
