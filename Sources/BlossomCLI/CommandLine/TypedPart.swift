import Catalog
import Library
import Platform

extension Subject.Part {
  /// Reads `S2E4`, `S2E4-6`, `season 2` or `next`. Nothing at all is the whole title.
  init(typed: String) throws(UsageError) {
    guard let part = Self.read(typed) else {
      throw UsageError(
        "\"\(String(typed.prefix(60)).singleLine)\" is not an episode or a season, such as S2E4, S2E4-6 or S2.")
    }
    self = part
  }

  /// What a title must be to have it.
  var kind: Kind? { if self == .whole { nil } else { .tv } }

  @Sendable static func isOne(_ typed: String) -> Bool { read(typed) != nil }

  private static func read(_ typed: String) -> Subject.Part? {
    var text: String = typed.trimmed.lowercased()
    let spellings: KeyValuePairs<String, String> = [
      "season": "s", "episodes": "e", "episode": "e", "ep": "e", "–": "-", "..": "-", " to ": "-", " ": "",
    ]
    for (long, short) in spellings { text = text.replacing(long, with: short) }
    if text.isEmpty { return .whole }
    if text == "next" { return .next }
    if text == "specials" { return .season(0) }
    if text.hasPrefix("s"), let season = UInt16(text.dropFirst()), !text.contains("-") { return .season(Int(season)) }
    let ends: [Substring] = text.split(separator: "-", omittingEmptySubsequences: false)
    guard let first = EpisodeReference(String(ends[0])) else { return nil }
    guard ends.count > 1 else { return .episode(first) }
    let number: Int? = UInt32(ends[1].trimmingPrefix("e")).map(Int.init)
    let last: EpisodeReference? =
      number.map { EpisodeReference(season: first.season, number: $0) } ?? EpisodeReference(String(ends[1]))
    guard ends.count == 2, let last else { return nil }
    return .range(first, last)
  }
}

extension Parameter {
  static func part(_ placeholder: String) -> Parameter {
    Parameter(placeholder: placeholder, choices: ["next"], count: .any, fits: Subject.Part.isOne)
  }
}
