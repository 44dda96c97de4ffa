import Catalog
import Library
import Platform
import Settings
import Terminal

/// What shows that the user has a title's files, and where they left it.
extension Canvas {
  /// The file that playing a card would play.
  mutating func copy(for card: Card) -> OwnedCopy? {
    guard let owned = owned(card.item), let part = card.pick.subject?.part else { return nil }
    return owned.copy(for: part)
  }

  /// `▶` for what can be played now, and a hollow one for what is offline. A card that stands for an episode goes by
  /// that episode alone.
  mutating func playSign(of card: Card) -> Span? {
    guard let owned = owned(card.item) else { return nil }
    let isOfEpisode = card.progress?.next != nil || card.coming?.isEpisode == true
    guard isOfEpisode else { return theme.playSign(isAway: !owned.isInReach) }
    return copy(for: card).map { theme.playSign(isAway: $0.isAway) }
  }

  /// How far its copying is, or `↓` alone if what it would play has been copied here.
  mutating func copySign(of card: Card) -> String? {
    guard let owned = owned(card.item) else { return nil }
    return copying(among: owned.copies) ?? (copy(for: card)?.isKeptCopy == true ? "↓" : nil)
  }

  /// Such as `↓ 43%`. Nil unless one of them is being copied to this machine.
  func copying(among copies: [OwnedCopy]) -> String? {
    let coming: [KeptCopy] = copies.flatMap(\.kept).filter { !$0.isWhole }
    guard !coming.isEmpty else { return nil }
    guard let copying, coming.contains(where: { $0.key == copying.copy.key }) else { return "↓ waiting" }
    return "↓ \(copying.percent)%"
  }

  /// What a half-watched card says in place of its facts, longest first.
  func captions(for copy: OwnedCopy) -> [[Span]] {
    guard let point = copy.resume else { return [] }
    let times: [String] = [Words.timeLeft(point), "\(point.minutesLeft) min left", "\(point.minutesLeft) min"]
    guard let episode = copy.episodes.first?.description else { return times.map { [($0, theme.accent)] } }
    return [" · " + times[1], " · " + times[2], ""].map { [(episode, theme.accent), ($0, theme.muted)] }
  }
}

extension Theme {
  func playSign(isAway: Bool) -> Canvas.Span { if isAway { ("▷", muted) } else { ("▶", accent) } }

  /// A bar of this width, and then such as `31 min left`.
  func progress(_ point: ResumePoint, barWidth: Int) -> [Canvas.Span] {
    bar(point.position, of: point.length, width: barWidth) + [("  " + Words.timeLeft(point), .plain)]
  }

  /// It is empty only at the start, and full only at the end.
  func bar(_ part: Int, of whole: Int, width wanted: Int) -> [Canvas.Span] {
    let width: Int = max(0, wanted)
    var done: Int = (width * part / max(1, whole)).clamped(0, width)
    if part > 0 { done = max(done, min(1, width)) }
    return [(String(repeating: "━", count: done), accent), (String(repeating: "╌", count: width - done), muted)]
  }
}
