import Catalog
import Platform

/// What the user sees as one saved item: the titles that are the same thing, with all their records.
///
/// An entry is worked out by `Identity` and never stored. So joining two titles destroys nothing, and they part again
/// when what joined them is undone or disproved.
struct Entry: Equatable, Sendable {
  /// The oldest, which the entry is filed under.
  var lead: Title
  private(set) var otherTitles: [Title] = []
  /// The titles' proven ids, and those of their guesses that hold.
  var ids: [TitleID]
  var viewings: [Viewing] = []
  var ratings: [Rating] = []
  var listEntries: [ListEntry] = []

  init(_ title: Title) {
    lead = title
    ids = title.usableIDs
  }

  var titles: [Title] { [lead] + otherTitles }

  var provenIDs: [TitleID] { titles.flatMap(\.usableIDs).uniqued { $0 } }

  var added: Date { otherTitles.reduce(lead.added) { min($0, $1.added) } }

  var ownRatings: [Rating] { ratings.filter(\.isOfWholeTitle) }

  /// Titles that were rated before they were known to be one have a rating each. The user's newest shows, or else the
  /// first that was imported, since an import replaces no other file's rating.
  var shownRating: Rating? {
    let own: [Rating] = ownRatings
    return own.filter { $0.witness == nil }.max(by: Rating.isOlder) ?? own.min(by: Rating.isOlder)
  }

  var rating: Int? { shownRating.map { RatingScale.clamped($0.value) } }

  var namedListEntries: [ListEntry] { listEntries.filter { $0.list != TitleList.watchlist } }

  func listEntries(on list: RecordID) -> [ListEntry] { listEntries.filter { $0.list == list } }

  /// Whether it was watched as a whole.
  var isWatched: Bool { viewings.contains(where: \.isOfWholeTitle) }

  var episodeViewings: [Viewing] { viewings.filter { !$0.isOfWholeTitle } }

  /// The viewings of the whole title as the diary shows them, oldest first.
  var distinctViewings: [Viewing] { ToldViewings(viewings.filter(\.isOfWholeTitle), among: nil).shown }

  /// The viewings as the diary shows them.
  func told(by guide: EpisodeGuide?) -> ToldViewings {
    ToldViewings(viewings, among: guide.map { EpisodeIndex($0.episodes) })
  }

  /// Who has told of its viewings and ratings. Nil stands for the user, and for any file that store 2 imported.
  var witnesses: Set<String?> {
    Set(viewings.map { $0.isByHand ? nil : $0.witness } + ratings.map(\.witness))
  }

  /// Whether it has anything of the user's beyond a place on To Watch: a viewing, a rating, a status, a list or a note.
  var hasHistory: Bool {
    !viewings.isEmpty || !ratings.isEmpty || titles.contains { $0.status != nil || $0.rewatchingSince != nil }
      || listEntries.contains { $0.list != TitleList.watchlist || $0.note != nil }
  }

  /// Whether the note is back in its place, as after an undo.
  func has(_ lost: LostNote) -> Bool {
    viewings.contains { $0.note == lost.note } || listEntries.contains { $0.note == lost.note }
  }

  var addition: [Edit] { titles.map(\.addition) + recordAdditions }

  var recordAdditions: [Edit] { viewings.map(\.addition) + ratings.map(\.addition) + listEntries.map(\.addition) }

  /// Every record, the titles last.
  var deletion: [Edit] {
    viewings.map(\.deletion) + ratings.map(\.deletion) + listEntries.map(\.deletion) + titles.map(\.deletion)
  }

  /// The first title that one of these ids is proven for.
  func title(provenBy wanted: [TitleID]) -> Title? { titles.first { $0.usableIDs.overlaps(wanted) } }

  /// The part of the entry that is proven to be one with this title, without whatever only a guess joins to it.
  func provenPart(around title: Title) -> Entry {
    var part = Entry(title)
    var others: [Title] = titles.filter { $0.id != title.id }
    while let index = others.firstIndex(where: { $0.usableIDs.overlaps(part.ids) }) {
      part.join(Entry(others.remove(at: index)))
    }
    let own = Set(part.titles.map(\.id))
    part.viewings = viewings.filter { own.contains($0.header.title) }
    part.ratings = ratings.filter { own.contains($0.header.title) }
    part.listEntries = listEntries.filter { own.contains($0.header.title) }
    return part
  }

  mutating func join(_ other: Entry) {
    let all: [Title] = (titles + other.titles).sorted(by: Title.isOlder)
    lead = all.first ?? lead
    otherTitles = Array(all.dropFirst())
    ids = ids.adding(other.ids)
    viewings += other.viewings
    ratings += other.ratings
    listEntries += other.listEntries
  }

  /// `item` is what the entry shows as, and `unplaced` counts its viewings that fit no episode.
  func doubt(given item: Item, unplaced: Int) -> Doubt? {
    guard item.kind.isTitle else { return nil }
    let accepted: Int? = keptWithUnplaced
    let placing: Doubt? = if unplaced > accepted ?? 0 { .unplaced } else { nil }
    if accepted == nil && titles.contains(where: { $0.doubt == .gone }) { return .gone }
    guard item.awaitsMatch else { return titlesInDoubt.first?.doubt ?? placing }
    guard accepted == nil else { return nil }
    if let noted = lead.doubt, noted.isUnmatched { return noted }
    if !lead.guess.isEmpty && !lead.guess.overlaps(ids) { return .taken }
    return lead.isAmbiguous ? .several : .notAsked
  }

  /// Those that are part of it by a doubtful guess.
  var titlesInDoubt: [Title] { titles.filter { $0.doubt?.isUnmatched == false && $0.guess.overlaps(ids) } }

  /// The titles that a new match applies to. If an imported row was only guessed to be a title that was saved by
  /// itself, the row alone is relinked.
  var titlesToRelink: [Title] {
    let taken: [Title] = titles.filter { $0.isChosen || !$0.guess.isEmpty }
    guard !taken.isEmpty else { return titles }
    // Those that share one of a file's own ids can't be parted.
    let own: [TitleID] = taken.flatMap(\.ids).filter { $0.isLocal || $0.itemID == nil }
    return titles.filter { title in taken.contains { $0.id == title.id } || title.ids.overlaps(own) }
  }

  /// Whether any of `titlesToRelink` has a viewing of an episode. It can then only be matched to a show.
  var hasEpisodesToRelink: Bool {
    let moved = Set<RecordID>(titlesToRelink.map(\.id))
    return episodeViewings.contains { moved.contains($0.header.title) }
  }
}
