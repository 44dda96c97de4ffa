import Catalog

/// Weighs the titles that a name may stand for, by the name, the distance in years, the kind and the votes.
///
/// Each of those is a factor, so a famous film can make up for being a year out, but a short can't.
struct Ranking {
  struct Contender {
    var candidate: Candidate
    var fit: TitleName.Fit
    /// The service found it under a name that it does not show.
    var hasHiddenName: Bool
    /// The written year is really a part of its name, as in `Wonder Woman 1984`.
    var hasYearInName: Bool
  }

  /// A title is taken if it weighs `farAhead` times as much as the next, and is not even marked as doubtful if it
  /// weighs `beyondDoubt` times as much.
  private static let farAhead: Double = 8
  private static let beyondDoubt: Double = 50
  /// The votes that a rated title is assumed to have, where its source counts none.
  private static let votesForARating: Int = 200

  let name: TitleName
  private let otherName: TitleName?
  private let year: Int?
  /// A file that only has films may mean a mini-series, but less likely.
  private let likelyKind: Kind?
  private var contenders: [Contender] = []

  init(name: String, otherName: String? = nil, year: Int?, likelyKind: Kind?) {
    self.name = TitleName(name)
    self.otherName = otherName.map(TitleName.init)
    self.year = year
    self.likelyKind = likelyKind
  }

  /// Likeliest first. Those that can't be meant come last, in the service's order.
  var all: [Contender] {
    let weights: [Double] = contenders.map(weight)
    let places: [Int] = contenders.indices.sorted { one, other in
      if weights[one] == weights[other] { return one < other }
      return weights[one] > weights[other]
    }
    return places.map { contenders[$0] }
  }

  /// The likeliest, and any that are too close behind it to choose between.
  var leaders: [Contender] {
    let ranked: [Contender] = all
    let top: Double = ranked.first.map(weight) ?? 0
    return ranked.filter { top > 0 && weight(of: $0) * Self.farAhead > top }
  }

  /// The titles of this very name that would be among the leaders if they had a rating, and whose source does not say.
  var unratedRivals: [Candidate] {
    let top: Double = contenders.map(weight).max() ?? 0
    let rivals: [Contender] = contenders.filter { contender in
      guard contender.candidate.votes == nil, contender.candidate.item.rating == nil else { return false }
      var rated = contender
      if contender.fit >= .respelled { rated.candidate.votes = Self.votesForARating }
      return top > 0 && weight(of: rated) * Self.farAhead > top
    }
    return rivals.map(\.candidate)
  }

  var answer: TitleMatcher.Answer {
    let leaders: [Contender] = leaders
    guard let best = leaders.first else { return .notFound }
    guard leaders.count == 1 else { return .ambiguous }
    return .found(TitleMatcher.Match(item: best.candidate.item, doubt: doubt(about: best)))
  }

  /// A title that was found before keeps its facts, which are in the user's language, and takes the better fit.
  mutating func add(_ found: Candidates, searchedAsWritten: Bool = true) {
    let writtenNames: [TitleName] = [name, otherName].compactMap(\.self)
    let withYear: [String] = year.map { ["\(name.spelling)\($0)", "\($0)\(name.spelling)"] } ?? []
    for candidate in found.list {
      let names: [String] = [candidate.item.name, candidate.item.originalName].compactMap(\.self)
      let fit: TitleName.Fit = writtenNames.flatMap { names.map($0.fit) }.max() ?? .unrelated
      let new = Contender(
        candidate: candidate, fit: fit, hasHiddenName: fit == .unrelated && found.knowsOtherNames && searchedAsWritten,
        hasYearInName: names.contains { withYear.contains(TitleName($0).spelling) })
      guard let index = contenders.firstIndex(where: { $0.candidate.item.id == candidate.item.id }) else {
        contenders.append(new)
        continue
      }
      if new.fit > contenders[index].fit {
        contenders[index].fit = new.fit
        contenders[index].hasHiddenName = false
      }
      if new.hasYearInName { contenders[index].hasYearInName = true }
    }
  }

  mutating func describe(_ id: ItemID, as item: Item) {
    guard let index = contenders.firstIndex(where: { $0.candidate.item.id == id }) else { return }
    contenders[index].candidate.item.rating = item.rating
  }

  mutating func remove(where isRuledOut: (Item) -> Bool) { contenders.removeAll { isRuledOut($0.candidate.item) } }

  private func doubt(about best: Contender) -> Doubt? {
    guard !best.hasYearInName else { return nil }
    if best.fit < .respelled { return .otherName }
    if year != nil && best.candidate.item.year != year { return .otherYear }
    let rivals: [Contender] = contenders.filter {
      $0.fit >= .respelled && $0.candidate.item.id != best.candidate.item.id
    }
    // A namesake of another year is no reason to doubt a title that has the very year.
    let close: [Contender] = rivals.filter { year == nil || $0.candidate.item.year == year }
    guard close.contains(where: { weight(of: $0) * Self.beyondDoubt > weight(of: best) }) else { return nil }
    return .rivals
  }

  private func weight(of contender: Contender) -> Double {
    let item = contender.candidate.item
    let assumedVotes: Int = if item.rating == nil { 0 } else { Self.votesForARating }
    let votes: Int = contender.candidate.votes ?? assumedVotes
    let kindFactor: Double = if likelyKind == nil || item.kind == likelyKind { 1 } else { 0.3 }
    let fame = Double(votes.clamped(0, 1_000_000) + 5)
    guard !contender.hasYearInName else { return fame * kindFactor * 0.5 }
    return fame * kindFactor * nameFactor(of: contender, votes: votes) * yearFactor(of: contender)
  }

  private func nameFactor(of contender: Contender, votes: Int) -> Double {
    let leastVotes: Int = if year == nil { 100 } else { 5 }
    return switch contender.fit {
    case .same: 1
    case .respelled: 0.5
    case .shortened: 0.05
    // With nothing else to go on, an obscure title is more likely a chance hit.
    case .unrelated where contender.hasHiddenName && votes >= leastVotes: 0.05
    case .partial, .unrelated: 0
    }
  }

  /// Festivals show a film a year or two before its release, and services differ on which counts.
  private func yearFactor(of contender: Contender) -> Double {
    guard let year else { return 1 }
    guard let own = contender.candidate.item.year else { return 0 }
    return switch (own &- year).magnitude {
    case 0: 1
    case 1: 0.03
    case 2 where contender.fit == .same && contender.candidate.votes ?? 0 >= 20: 0.001
    default: 0
    }
  }
}
