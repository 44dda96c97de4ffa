import Catalog
import Platform

/// The viewings of one film or show that the user deleted, which no other witness is to bring back.
struct DeletedEvenings {
  var deleted: [Viewing] = []
  /// The records that are left.
  var live: [Viewing] = []
  /// Its title was deleted too.
  var isTitleDeleted: Bool = true
  var index: EpisodeIndex?

  /// Those of the new records that pair with a deleted one, and with none that is left.
  func retold(among new: [Viewing]) -> Set<ViewingKey> {
    // A hand's viewing is deleted as a slip, which says nothing of what a tracker saw. A CSV export only repeats it.
    let isCopy = new.contains { $0.witness == Origin.blossomCSV }
    let meant: [Viewing] = deleted.filter { isCopy || !$0.isByHand }
    guard !meant.isEmpty else { return [] }
    // Only all of a witness's records together show how it numbers a show.
    var all: [Viewing] = live + meant + new
    for (position, place) in PlacedEpisodes(all, among: index).places.enumerated() {
      if let place, let episode = index?.episodes[place] { all[position].episodeID = episode.id }
    }
    for position in all.indices.suffix(new.count) { all[position].header.created = .max }
    let gone: ArraySlice<Viewing> = all.dropFirst(live.count).prefix(meant.count)
    let known: Set<ViewingKey> = keys(of: all.suffix(new.count), pairingWith: Array(all.prefix(live.count)))
    let notes = Set<String?>(meant.map(\.note))
    // With no day to go by, a note of its own shows that it is another viewing.
    let open: [Viewing] = all.suffix(new.count).filter { record in
      !known.contains(record.key) && !(record.isVague && record.note != nil && !notes.contains(record.note))
    }
    let onTheirDays: Set<ViewingKey> = keys(of: open, pairingWith: gone.filter { !$0.isVague })
    guard isTitleDeleted else { return onTheirDays }
    let vague: [Viewing] = open.filter { $0.isVague && !onTheirDays.contains($0.key) }
    return onTheirDays.union(keys(of: vague, pairingWith: gone.filter(\.isVague)))
  }

  private func keys(of records: some Sequence<Viewing>, pairingWith others: [Viewing]) -> Set<ViewingKey> {
    let joined: [ToldViewing] = ToldViewings(others + records, among: index).viewings(toldBy: others.map(\.key))
    return Set(joined.flatMap(\.records).map(\.key)).subtracting(others.map(\.key))
  }
}
