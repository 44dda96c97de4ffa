import Catalog
import Platform

/// How one witness numbers a show, as far as its own references show that.
struct ToldNumbering {
  /// A reference that was placed by its id, day or name.
  private struct Anchor {
    let number: Int
    let position: Int
    let hasSameSeason: Bool
    let hasSameNumbers: Bool
  }

  /// A season that is longer by no more than this has a long episode split in two, or a special among the others.
  private static let mostExtras: Int = 2
  private static let firstYear: Int = 1900

  private let usual: RunningOrder
  /// By season.
  private var told: [Int: Set<Int>] = [:]
  private var anchors: [Int: [Anchor]] = [:]
  /// The position of each season's first episode, where all the seasons before it are complete.
  private var starts: [Int: Int] = [:]
  /// The places that references have by their own numbers, ids, days or names.
  private var taken: Set<Int> = []
  private var isCutDifferently: Bool = false

  init(_ references: [(reference: EpisodeReference, place: Int?)], beside usual: RunningOrder) {
    self.usual = usual
    var lacking: [(season: Int, number: Int)] = []
    for (reference, place) in references {
      guard let number = reference.number, number > 0, reference.season > 0 else { continue }
      told[reference.season, default: []].insert(number)
      let own: Int? = usual.place(season: reference.season, number: number)
      if let claimed = place ?? own { taken.insert(claimed) } else { lacking.append((reference.season, number)) }
      guard let place, let position = usual.positions[place] else { continue }
      let hasSameSeason = usual.episodes[place].season == reference.season
      anchors[reference.season, default: []].append(
        Anchor(number: number, position: position, hasSameSeason: hasSameSeason, hasSameNumbers: place == own))
    }
    findStarts()
    // One side must only have split some of the other's seasons, or the gaps are those of a viewer who skips.
    let cuts = Set<Int>(starts.values.filter { $0 > 0 })
    let reach: Int = cuts.max() ?? 0
    let areNested = cuts.isSubset(of: usual.seasonStarts) || usual.seasonStarts.filter { $0 < reach }.isSubset(of: cuts)
    isCutDifferently = areNested && lacking.contains { runningPlace(season: $0.season, number: $0.number) != nil }
  }

  /// For a reference that has only its numbers to go by.
  func place(of reference: EpisodeReference) -> Int? {
    guard let number = reference.number else { return nil }
    let season: Int = reference.season
    let own: Int? = usual.place(season: season, number: number)
    guard season > 0, number > 0 else { return own }
    let near: [Anchor] = nearestAnchors(season: season, number: number)
    guard near.allSatisfy(\.hasSameNumbers) else { return place(of: number, between: near) }
    if !near.isEmpty, let own { return own }
    if season >= Self.firstYear && usual.numbers(inSeason: season) == nil { return place(number, inYear: season) }
    let running: Int? = runningPlace(season: season, number: number)
    if isCutDifferently || hasStrayed(before: season) { return running }
    return own ?? running.flatMap { taken.contains($0) ? nil : $0 }
  }

  private mutating func findStarts() {
    var start = 0
    for season in 1...max(1, told.count) {
      starts[season] = start
      guard let numbers = told[season], numbers.max() == numbers.count else { break }
      start += numbers.count
    }
    starts = starts.filter { told[$0.key] != nil }
  }

  /// The last before the number and the first after it, or the one that has the number.
  private func nearestAnchors(season: Int, number: Int) -> [Anchor] {
    let own: [Anchor] = anchors[season] ?? []
    let before: Anchor? = own.filter { $0.number <= number }.max { $0.number < $1.number }
    let after: Anchor? = own.filter { $0.number >= number }.min { $0.number < $1.number }
    return [before, after].compactMap(\.self)
  }

  /// Counts on from the anchors. Nil if they lead to different episodes.
  private func place(of number: Int, between near: [Anchor]) -> Int? {
    let positions = Set<Int>(near.map { $0.position &+ (number - $0.number) })
    return positions.only.flatMap { usual.places[safe: $0] }
  }

  /// TVDB names some shows' seasons by their years.
  private func place(_ number: Int, inYear year: Int) -> Int? {
    usual.places.filter { usual.episodes[$0].date?.year == year }[safe: number - 1]
  }

  private func runningPlace(season: Int, number: Int) -> Int? {
    guard let start = starts[season], number <= usual.places.count else { return nil }
    if let listed = usual.numbers(inSeason: season), listed.lowerBound == 1, number > listed.upperBound,
      let last = told[season]?.max(), last - Self.mostExtras <= listed.upperBound
    {
      return nil
    }
    return usual.places[safe: start + number - 1]
  }

  /// Whether an earlier season is known to lie in another of the source's.
  private func hasStrayed(before season: Int) -> Bool {
    guard let earlier = anchors.keys.filter({ $0 < season }).max() else { return false }
    return anchors[earlier]?.max { $0.number < $1.number }?.hasSameSeason == false
  }
}
