import Catalog
import Library
import Platform
import Settings

/// One line of `list` or `search`, or one element of its JSON.
struct ListRow {
  var report: ItemReport
  fileprivate var facts: SortingFacts
  /// What follows the id, the name and the year on its line.
  private var fields: [String?] = []

  init(_ item: Item, marks: Marks? = nil) {
    report = ItemReport(item, marks: marks)
    facts = SortingFacts(item, marks: marks)
  }

  /// It may be only among the user's files. A lot's line ends with its path.
  init(listed: SavedItem) {
    self.init(listed.item, marks: listed.isSaved ? listed.marks : nil)
    report.myNote = listed.listNote
    guard !listed.isSaved else { return }
    report.minutes = listed.minutes
    guard let doubt = listed.marks.doubt else { return }
    report.note(doubt: doubt)
    fields = [listed.item.note]
  }

  /// A show with its next episode.
  init(upNext saved: SavedItem) {
    self.init(withDetailsOf: saved)
    let next: Episode? = saved.marks.show?.next
    name(next?.reference, called: next?.name)
    report.left = saved.marks.show?.left
    fields = [next?.reference.description, report.left?.description, next?.name]
  }

  /// One viewing, whose day and rating take the place of the title's.
  init(_ viewing: LoggedViewing, of saved: SavedItem) {
    self.init(withDetailsOf: saved)
    let details: ViewingDetails = viewing.details
    name(viewing.episode, called: viewing.episodeName)
    report.watchedOn = details.day
    if viewing.isDayEstimated { report.estimated = true }
    if viewing.isRewatch { report.rewatch = true }
    report.myRating = details.rating
    report.myNote = details.note
    fields = [details.day?.description, viewing.episode?.description, details.rating?.description, details.note]
  }

  /// With `isLabelled`, its line also says what comes on that day.
  init(_ coming: Coming, isLabelled: Bool) {
    self.init(coming.item, marks: coming.marks)
    name(coming.episode, called: nil)
    report.date = coming.day
    report.note = coming.label
    fields = [coming.day.description]
    if isLabelled { fields.append(coming.label) }
  }

  init(news: News) {
    self.init(news.item, marks: news.marks)
    report.news = news.words
    fields = [news.words]
  }

  init(_ suggestion: Suggestion, basis: Suggestions.Basis) {
    self.init(suggestion.item)
    report.because = suggestion.because.map(\.name)
    fields = [CardReason(titles: suggestion.because, basis: basis).sentence]
  }

  /// It can also be sorted by its length and by where it streams.
  private init(withDetailsOf saved: SavedItem) {
    self.init(saved.item, marks: saved.marks)
    facts.minutes = saved.minutes
    facts.services = saved.services
  }

  var item: Item { facts.item }

  /// Parted by tabs, for `cut` and `fzf`.
  var line: String {
    let all: [String?] = [report.id.description, report.name, report.year?.description] + fields
    return all.partedByTabs
  }

  static func print(_ rows: [ListRow], asJSON: Bool) throws {
    if asJSON { return try Console.print(json: rows.map(\.report)) }
    if !rows.isEmpty { try Console.print(rows.map(\.line).joined(separator: "\n")) }
  }

  private mutating func name(_ episode: EpisodeReference?, called name: String?) {
    report.season = episode?.season
    report.episode = episode?.number
    report.episodeName = name?.nonEmpty
  }
}

extension [ListRow] {
  func sorted(by sorting: Sorting?) -> [ListRow] { sorting?.sort(self, by: \.facts) ?? self }
}
