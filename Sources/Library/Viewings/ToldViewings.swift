import Catalog

/// The viewings of an entry's titles. Titles that turned out to be one may each tell of the same viewing.
struct ToldViewings {
  private let viewings: [Viewing]
  /// The oldest first.
  private let titles: [RecordID]

  init(_ viewings: [Viewing], under titles: [RecordID]) {
    self.viewings = viewings
    self.titles = titles
  }

  /// The viewings of the whole title, oldest first. One that two of its titles both have is given once.
  var distinct: [Viewing] {
    guard titles.count > 1 else { return viewings.filter(\.isOfWholeTitle).sorted(by: Viewing.isEarlier) }
    let byTitle: [[Viewing]] = titles.map { title in
      viewings.filter { $0.isOfWholeTitle && $0.header.title == title }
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
    let addsNote = hidden.note != nil && twin.note == nil
    let addsRating = hidden.note == twin.note && twin.rating == nil
    if addsNote || addsRating { shown[place] = hidden }
    shown[place].rating = twin.rating ?? hidden.rating
  }

  /// The duplicates of these viewings that `distinct` hides. If only `chosen` were moved or deleted, the
  /// duplicates would show in their place.
  func twins(of chosen: [Viewing]) -> [Viewing] {
    guard titles.count > 1 else { return [] }
    let shown = Set(distinct.map(\.key))
    var hidden: [Viewing] = viewings.filter { $0.isOfWholeTitle && !shown.contains($0.key) }
    var twins: [Viewing] = []
    for viewing in chosen where shown.contains(viewing.key) {
      for title in titles {
        guard let index = hidden.firstIndex(where: { $0.header.title == title && $0.day == viewing.day }) else {
          continue
        }
        twins.append(hidden.remove(at: index))
      }
    }
    return twins
  }

  /// The viewings of episodes that another title has told of already, on the same day.
  func repeatedEpisodes(among index: EpisodeIndex?) -> Set<ViewingKey> {
    guard titles.count > 1 else { return [] }
    var firstTitles: [Occasion: RecordID] = [:]
    var repeated: Set<ViewingKey> = []
    for viewing in viewings {
      guard let reference = viewing.reference else { continue }
      let occasion = Occasion(day: viewing.day, episode: index?.identity(of: reference) ?? reference, rewatch: nil)
      let first: RecordID = firstTitles[occasion] ?? viewing.header.title
      firstTitles[occasion] = first
      if first != viewing.header.title { repeated.insert(viewing.key) }
    }
    return repeated
  }

  /// The title to log a viewing of this day under. Under any other, the viewing would be taken for a duplicate of one
  /// that is there, and would not be shown.
  func titleShowingViewings(on day: Day?) -> RecordID? {
    let shown: [Viewing] = distinct
    func count(beside viewing: Viewing) -> Int {
      viewings.count { $0.isOfWholeTitle && $0.day == day && $0.header.title == viewing.header.title }
    }
    let sameDay: [Viewing] = viewings.filter { $0.isOfWholeTitle && $0.day == day && !$0.isVague }
    let fullest: Viewing? = sameDay.max { count(beside: $0) < count(beside: $1) }
    if let chosen = fullest ?? shown.last(where: { $0.day == day }) { return chosen.header.title }
    guard day == nil else { return nil }
    return shown.last?.header.title
  }
}
