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

  /// Titles that were rated before they were known to be one have a rating each. The newer shows.
  var shownRating: Rating? { ownRatings.max { $0.header.created < $1.header.created } }

  var rating: Int? { shownRating.map { RatingScale.clamped($0.value) } }

  var namedListEntries: [ListEntry] { listEntries.filter { $0.list != TitleList.watchlist } }

  func listEntries(on list: RecordID) -> [ListEntry] { listEntries.filter { $0.list == list } }

  /// Whether it was watched as a whole.
  var isWatched: Bool { viewings.contains(where: \.isOfWholeTitle) }

  /// The day of the latest viewing, of the title or of an episode.
  var watchedOn: Day? {
    guard !otherTitles.isEmpty else { return viewings.compactMap(\.day).max() }
    return shownViewings.compactMap(\.day).max()
  }

  var episodeViewings: [Viewing] { viewings.filter { !$0.isOfWholeTitle } }

  /// The viewings that the diary shows: the distinct ones of the whole title, and then those of episodes.
  var shownViewings: [Viewing] { distinctViewings + episodeViewings }

  /// The viewings of the whole title, oldest first. One that two of its titles both have is given once.
  var distinctViewings: [Viewing] {
    guard !otherTitles.isEmpty else { return viewings.filter(\.isOfWholeTitle).sorted(by: Viewing.isEarlier) }
    let byTitle: [[Viewing]] = titles.map { title in
      viewings.filter { $0.isOfWholeTitle && $0.header.title == title.id }
    }
    // If any title has a viewing with a real day, a title with only vague ones adds nothing, and is left out.
    var telling: [[Viewing]] = byTitle.filter { $0.contains { !$0.isVague } }
    if telling.isEmpty {
      let dated: [Viewing]? = byTitle.first { $0.contains { $0.day != nil } }
      telling = [dated ?? byTitle.first { !$0.isEmpty } ?? []]
    }
    var byDay: [Day?: [Viewing]] = [:]
    for own in telling {
      byDay.merge(Dictionary(grouping: own, by: \.day)) { earlier, later in
        later.count > earlier.count ? later : earlier
      }
    }
    var shown: [Viewing] = byDay.values.joined().sorted(by: Viewing.isEarlier)
    let keys = Set<ViewingKey>(shown.map(\.key))
    for hidden in byTitle.joined() where hidden.hasWords && !keys.contains(hidden.key) {
      Self.showWords(of: hidden, among: &shown)
    }
    return shown.sorted(by: Viewing.isEarlier)
  }

  /// A viewing that two titles both have is shown once, with the rating and note of either. If their notes differ, both
  /// viewings are shown.
  private static func showWords(of hidden: Viewing, among shown: inout [Viewing]) {
    let twins: [Int] = shown.indices.filter {
      shown[$0].day == hidden.day && shown[$0].header.title != hidden.header.title
    }
    let found: Int?
    if let note = hidden.note {
      found = twins.first { shown[$0].note == note } ?? twins.first { shown[$0].note == nil }
    } else {
      found = twins.first { shown[$0].rating == nil }
    }
    guard let place = found else {
      if hidden.note != nil { shown.append(hidden) }
      return
    }
    let twin: Viewing = shown[place]
    let addsNote: Bool = hidden.note != nil && twin.note == nil
    let addsRating: Bool = hidden.note == twin.note && twin.rating == nil
    if addsNote || addsRating { shown[place] = hidden }
    shown[place].rating = twin.rating ?? hidden.rating
  }

  /// The duplicates of these viewings that `distinctViewings` hides. If only `chosen` were moved or deleted, the
  /// duplicates would show in their place.
  func twins(of chosen: [Viewing]) -> [Viewing] {
    guard !otherTitles.isEmpty else { return [] }
    let shown = Set(distinctViewings.map(\.key))
    var hidden: [Viewing] = viewings.filter { $0.isOfWholeTitle && !shown.contains($0.key) }
    var twins: [Viewing] = []
    for viewing in chosen where shown.contains(viewing.key) {
      for title in titles {
        guard let index = hidden.firstIndex(where: { $0.header.title == title.id && $0.day == viewing.day }) else {
          continue
        }
        twins.append(hidden.remove(at: index))
      }
    }
    return twins
  }

  /// Whether it has anything of the user's beyond a place on To Watch: a viewing, a rating, a status, a list or a note.
  var hasHistory: Bool {
    !viewings.isEmpty || !ratings.isEmpty || titles.contains { $0.status != nil || $0.rewatchingSince != nil }
      || listEntries.contains { $0.list != TitleList.watchlist || $0.note != nil }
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
}
