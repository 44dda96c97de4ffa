import Library
import Platform

/// The small charts, which stand side by side where there is room.
extension StatsSheet {
  private static let mostBars: Int = 8

  /// Those that have something to show.
  func panels(width: Int) -> [[ChartLine]] {
    func panel(_ heading: String, _ unit: String, _ body: [ChartLine]) -> [ChartLine] {
      guard !body.isEmpty else { return [] }
      let fits = heading.columns + unit.columns + 2 <= width
      return [ChartLine(heading, .strong) + ChartLine(fits ? "  " + unit : "", .muted)] + body
    }
    func byTitles(_ shares: [Stats.Share]) -> [ChartLine] {
      pen.bars(shares.prefix(Self.mostBars).map { ($0.name, $0.titles, Words.figure($0.titles)) }, width: width)
    }
    let all: [[ChartLine]] = [
      panel("Favourites", "", listsFavourites ? favourites(width: width) : []),
      panel("Genres", "titles", byTitles(stats.genres)),
      panel("Decades", "titles", decades(width: width)),
      panel("Ratings", "of the same titles", ratings(width: width)),
      panel("Most watched", "", mostWatched(width: width)),
      panel("Directors and creators", "titles", byTitles(stats.directors)),
      panel("Actors", "titles", byTitles(stats.actors)),
    ]
    return all.filter { !$0.isEmpty }
  }

  /// The earliest share a line, if there are too many.
  private func decades(width: Int) -> [ChartLine] {
    let all: [(key: Int, value: Int)] = stats.decades.sorted { $0.key > $1.key }
    let named = if all.count > Self.mostBars { Self.mostBars - 1 } else { all.count }
    var rows: [(name: String, count: Int)] = all.prefix(named).map { ("\($0.key)s", $0.value) }
    if named < all.count { rows.append(("Older", all.dropFirst(named).reduce(0) { $0 + $1.value })) }
    return pen.bars(rows.map { ($0.name, $0.count, Words.figure($0.count)) }, width: width)
  }

  private func favourites(width: Int) -> [ChartLine] {
    stats.favourites.prefix(Self.mostBars).map { saved in
      let rating = ChartLine(String(saved.marks.rating ?? 0), .accent).trailing(in: 2)
      return rating + ChartLine("  " + saved.item.name.singleLine.truncated(to: width - 4))
    }
  }

  /// What was seen once is not among them, however long it is.
  private func mostWatched(width: Int) -> [ChartLine] {
    let repeated: [Stats.Share] = stats.titles.prefix(Self.mostBars).filter { $0.tally.viewings > 1 }
    let rows: [(name: String, value: Int, figure: String)] = repeated.map { share in
      let unit: String = if share.tally.episodes > 0 { "episodes" } else { "times" }
      return (share.name, share.tally.viewings, "\(Words.figure(share.tally.viewings)) \(unit)")
    }
    return pen.bars(rows, width: width)
  }

  /// The user's above the public's, on one axis. Each has its own height, since the public's bunch together.
  private func ratings(width: Int) -> [ChartLine] {
    let ratings = stats.ratings
    guard ratings.mine.contains(where: { $0 > 0 }) else { return [] }
    let labelWidth = 6
    let step = ((width - labelWidth) / 10).clamped(1, 4)

    func chart(_ name: String, _ counts: [Int], average: Double?, ink: ChartLine.Ink, height: Int) -> [ChartLine] {
      let bars: [ChartLine] = pen.columns(
        counts, of: counts.max() ?? 0, height: height, width: max(1, step - 1), step: step, ink: ink)
      let above: [ChartLine] = Array(repeating: ChartLine(), count: height - 2)
      let labels: [ChartLine] = [ChartLine(name), ChartLine(average.map(Words.score) ?? "", .strong)]
      return (above + labels).beside(bars, at: labelWidth)
    }
    let axis = (1...10).reduce(ChartLine.gap(labelWidth)) { line, rating in
      let name = if step < 3 { String(rating % 10) } else { String(rating) }
      return line + ChartLine(name, .muted).trailing(in: step)
    }
    let mine: [ChartLine] = chart("You", ratings.mine, average: ratings.myAverage, ink: .accent, height: 3)
    guard ratings.theirAverage != nil else { return mine + [axis] }
    let theirs: [ChartLine] = chart("Public", ratings.theirs, average: ratings.theirAverage, ink: .star, height: 3)
    return mine + [axis] + theirs + [axis]
  }
}
