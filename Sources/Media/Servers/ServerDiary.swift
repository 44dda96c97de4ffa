import Catalog
import Library
import Platform

/// Gathers what was watched on a server into a batch, for the importer.
struct ServerDiary {
  private struct Entry {
    let item: ServerItem
    let moment: Date?
    /// What the user has said that the item is.
    let corrected: ShelvedFile?
  }

  /// As many of a show's files at one moment were marked together, and not watched then.
  private static let fewestMarkedTogether: Int = 3

  let account: ServerAccount
  private var entries: [Entry] = []

  init(of account: ServerAccount) { self.account = account }

  var isEmpty: Bool { entries.isEmpty }

  mutating func add(_ item: ServerItem, at moment: Date?, corrected: ShelvedFile?) {
    entries.append(Entry(item: item, moment: moment, corrected: corrected))
  }

  func batch(isFirst: Bool) -> ImportBatch {
    var batch = ImportBatch()
    batch.source = account.name
    batch.author = if isFirst { .connection } else { .server }
    let together: Set<Int> = markedTogether()
    for (index, entry) in entries.enumerated() {
      guard var row = entry.corrected?.item.map({ ImportRow(item: $0) }) ?? entry.item.row else { continue }
      row.isWanted = false
      row.viewings = viewings(of: entry, isEstimate: together.contains(index))
      batch.add(row)
      batch.report.rows += 1
    }
    for index in batch.rows.indices {
      batch.rows[index].viewings = batch.rows[index].viewings.joiningResumedPlays(keepingFirst: true)
    }
    batch.report.formats = [account.kind.name]
    batch.summary = summary(of: batch, isFirst: isFirst)
    return batch
  }

  private func summary(of batch: ImportBatch, isFirst: Bool) -> String {
    guard !isFirst else { return "Imported what you have watched on \(account.name)" }
    guard let row = batch.rows.only else {
      return "Logged \(counted(batch.rows.reduce(0) { $0 + $1.viewings.count }, "viewing")) from \(account.name)"
    }
    let episodes: [EpisodeReference] = row.viewings.compactMap(\.episode).filter { $0.number != nil }
    let name: String = [row.item.name, episodes.inOrder.span].compactMap(\.self).joined(separator: " ")
    return "Logged \(name.singleLine) from \(account.name)"
  }

  private func viewings(of entry: Entry, isEstimate: Bool) -> [ImportedViewing] {
    var viewing = ImportedViewing()
    viewing.witness = account.kind.rawValue
    if let instant = entry.moment.map(Instant.init) {
      viewing.day = instant.day
      viewing.isDayEstimated = isEstimate
      if !isEstimate { viewing.instant = instant }
    }
    let given: [ImportedViewing] = Self.parts(of: viewing, in: entry.item)
    guard let corrected = entry.corrected else { return given }
    var references: [EpisodeReference?] = corrected.copy.episodes
    if references.isEmpty && corrected.item?.kind == .movie { references = [nil] }
    if references.isEmpty && entry.item.episode == nil {
      // A film that is said to be of a show, with no episode, must not mark all of that.
      references = [EpisodeReference(season: 0, named: entry.item.title.name)]
    }
    guard !references.isEmpty else { return given }
    // With the origins of the server's own numbers, they are the same records on a machine that has no correction.
    let origins: [Origin] = given.identified().compactMap(\.origin)
    return references.enumerated().map { index, reference in
      var own = viewing
      own.episode = reference
      own.origin = origins[safe: index] ?? origins.first?.ofEpisode(index)
      return own
    }
  }

  /// One for each episode, as the server numbers them.
  private static func parts(of whole: ImportedViewing, in item: ServerItem) -> [ImportedViewing] {
    guard let episode = item.episode else { return [whole] }
    var viewing = whole
    var references: [EpisodeReference] =
      episode.season.map { season in episode.numbers.map { EpisodeReference(season: season, number: $0) } } ?? []
    if references.isEmpty {
      references = [EpisodeReference(season: episode.season ?? 0, named: episode.name ?? item.id)]
    }
    // A double episode has only its first half's name.
    if references.count == 1 {
      viewing.episodeName = episode.name
      viewing.episodeAired = episode.aired
    }
    return references.map { reference in
      var own = viewing
      own.episode = reference
      return own
    }
  }

  /// The positions of the entries whose time is only that of marking a season.
  private func markedTogether() -> Set<Int> {
    var found: Set<Int> = []
    let timed: [Int] = entries.indices.filter { entries[$0].moment != nil && entries[$0].item.episode != nil }
    for show in Dictionary(grouping: timed, by: { entries[$0].item.episode?.showID }).values {
      var run: [Int] = []
      func close() {
        let files = Set<String?>(run.map { entries[$0].item.files.first?.path })
        if files.count >= Self.fewestMarkedTogether { found.formUnion(run) }
        run = []
      }
      for index in show.sorted(by: { entries[$0].moment ?? .distantPast < entries[$1].moment ?? .distantPast }) {
        if let last = run.last.flatMap({ entries[$0].moment }), entries[index].moment ?? last > last + 5 { close() }
        run.append(index)
      }
      close()
    }
    return found
  }
}
