import Platform

/// The breakdowns that count titles, so that a long show weighs no more than a film.
extension Stats {
  private static let mostShares: Int = 10
  private static let mostFavourites: Int = 16
  private static let leastFavouriteRating: Int = 8

  mutating func addTitles(watched: [Int: Tally], from store: Store) throws {
    var genreCounts = NameCounts()
    var makerCounts = NameCounts()
    var playerCounts = NameCounts()
    var sums = RatingSums()
    var liked: [(rating: Int, films: Int, average: Int, lead: Int)] = []
    let sql = """
      SELECT lead, year, rating, average, genres, makers, players FROM listing LEFT JOIN tags ON tags.key = facts
      WHERE viewings > 0 OR lead IN (SELECT lead FROM shows)
      """
    try store.database.forEach(sql) { row in
      let lead: Int = row.integer(0)
      guard let tally = watched[lead] else { return }
      if let year = row.optionalInteger(1), (1...9999).contains(year) { decades[year / 10 * 10, default: 0] += 1 }
      if let mine = row.optionalInteger(2) { sums.add(mine: mine, thousandths: row.optionalInteger(3)) }
      if let mine = row.optionalInteger(2), mine >= Self.leastFavouriteRating {
        liked.append((mine, max(1, tally.films), row.optionalInteger(3) ?? 0, lead))
      }
      genreCounts.add(row.contents(4), of: lead, tally)
      makerCounts.add(row.contents(5), of: lead, tally)
      playerCounts.add(row.contents(6), of: lead, tally)
    }
    titleCount = watched.count
    ratings = sums.ratings
    genres = genreCounts.leaders(50).map(\.share).map(Self.spelledAsGenre)
    directors = try makerCounts.leaders(Self.mostShares).compactMap(store.spelledAsPerson)
    actors = try playerCounts.leaders(Self.mostShares).compactMap(store.spelledAsPerson)
    titles = try Self.mostWatched(of: watched, in: store)
    favourites = try liked.sorted(by: >).prefix(Self.mostFavourites).compactMap {
      try store.listedEntry(ledBy: RecordID($0.lead))?.saved
    }
  }

  private static func mostWatched(of watched: [Int: Tally], in store: Store) throws -> [Share] {
    let ranked: [(key: Int, value: Tally)] = watched.filter { $0.value.viewings > 0 }.sorted {
      ($0.value.viewings, $0.value.minutes, $0.key) > ($1.value.viewings, $1.value.minutes, $1.key)
    }
    return try ranked.prefix(mostShares).map { lead, tally in
      guard let listed = try store.listedEntry(ledBy: RecordID(lead)) else { throw StoreError.Reason.damaged }
      return Share(name: listed.item.name.singleLine, titles: 1, tally: tally)
    }
  }

  private static func spelledAsGenre(_ share: Share) -> Share {
    var spelled = share
    let words: [String] = share.name.split(separator: "-").map { $0 == "tv" ? "TV" : String($0).capitalisedFirst }
    spelled.name = words.joined(separator: " ")
    return spelled
  }
}

/// How often each name comes in one column of `tags`.
private struct NameCounts {
  struct Count {
    var share: Stats.Share
    /// An entry that has the name, in which to look up how it is spelled.
    let lead: Int
    /// The sum of its places in the lists, which is low for a star.
    var billing: Int = 0
  }

  private var counts: [String: Count] = [:]

  /// `names` is as `Tags` writes them.
  mutating func add(_ names: UnsafeRawBufferPointer, of lead: Int, _ tally: Tally) {
    var seen: [String] = []
    for piece in names.split(separator: UInt8(ascii: ",")) {
      let name = String(decoding: UnsafeRawBufferPointer(rebasing: piece.dropFirst()), as: UTF8.self)
      guard !name.isEmpty, !seen.contains(name) else { continue }
      let first = Count(share: Stats.Share(name: name, titles: 0, tally: Tally()), lead: lead)
      counts[name, default: first].add(tally, place: seen.count)
      seen.append(name)
    }
  }

  /// By titles, time and billing. Only those that can be among them are sorted, since a cast has many names.
  func leaders(_ limit: Int) -> [Count] {
    let least: Int = counts.values.map(\.share.titles).sorted(by: >).prefix(limit).last ?? 0
    let ranked: [Count] = counts.values.filter { $0.share.titles >= least }.sorted { one, other in
      (other.share.titles, other.share.tally.minutes, one.billing, one.share.name)
        < (one.share.titles, one.share.tally.minutes, other.billing, other.share.name)
    }
    return Array(ranked.prefix(limit))
  }
}

extension NameCounts.Count {
  mutating func add(_ tally: Tally, place: Int) {
    billing += place
    share.titles += 1
    share.tally += tally
  }
}

private struct RatingSums {
  private var counts: Stats.Ratings = .init()
  private var pairs: Int = 0
  private var mySum: Int = 0
  private var theirThousandths: Int = 0

  var ratings: Stats.Ratings {
    guard pairs > 0 else { return counts }
    var ratings = counts
    ratings.myAverage = Double(mySum) / Double(pairs)
    ratings.theirAverage = Double(theirThousandths) / Double(pairs) / 1000
    return ratings
  }

  mutating func add(mine: Int, thousandths: Int?) {
    counts.mine[RatingScale.clamped(mine) - 1] += 1
    guard let thousandths, (1...10_000).contains(thousandths) else { return }
    counts.theirs[RatingScale.clamped((thousandths + 500) / 1000) - 1] += 1
    pairs += 1
    mySum += RatingScale.clamped(mine)
    theirThousandths += thousandths
  }
}

extension Store {
  /// `tags` has names folded, and cuts one with a comma in two. Nil for the second part, such as `jr.`.
  fileprivate func spelledAsPerson(_ count: NameCounts.Count) throws -> Stats.Share? {
    guard let listed = try listedEntry(ledBy: RecordID(count.lead)) else { throw StoreError.Reason.damaged }
    let names: [String]
    if let detail = try listed.factsKey.flatMap(detail(at:)) {
      names = detail.makers + detail.cast.map(\.name)
    } else {
      names = listed.item.byline?.split(separator: ",").map(String.init) ?? []
    }
    var share = count.share
    guard let name = names.first(where: { $0.folded.singleLine.prefix { $0 != "," } == share.name }) else { return nil }
    share.name = name.singleLine
    return share
  }
}
