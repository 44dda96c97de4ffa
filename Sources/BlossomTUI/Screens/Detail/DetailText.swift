import Catalog
import Library
import Platform
import Settings
import Terminal

/// The scrolling text of a detail page, wrapped into lines.
struct DetailText {
  private static let labelWidth: Int = 10
  private static let mostViewings: Int = 5

  private(set) var lines: [[Canvas.Span]] = []
  private let width: Int
  private let theme: Theme

  init(_ screen: DetailScreen, width: Int, isSpacious: Bool, _ context: Context) {
    self.width = width
    theme = context.theme
    let item: Item = screen.item
    let detail: Detail? = screen.detail
    if let failure = screen.failure { add("\(failure) \(Words.retry(key: context.keys[.refresh]))", theme.warning) }
    if screen.failure == nil, let failure = screen.record.failure {
      add("No episodes: \(failure) \(Words.retry(key: context.keys[.refresh]))", theme.warning)
    }
    if let owned = context.library.shelf.owned[item.id] { addFiles(owned, context) }
    if let marks = context.library.marks[item.id] { addHistory(marks, screen.record, keys: context.keys) }
    if let name = detail?.collection?.name {
      add("Part of", [name, screen.collection.tally].compactMap(\.self).joined(separator: " · "))
      addGap()
    }
    if let tagline = detail?.tagline { add(tagline, Style(.standard, [.italic, .dim])) }
    if isSpacious { addGap() }
    if !item.overview.isEmpty {
      add(item.overview, .plain)
    } else if item.kind.isTitle && !screen.isLoading {
      add(item.awaitsMatch ? Words.notMatched(key: context.keys[.match]) : Words.noOverview, theme.muted)
    }
    addGap()
    addOffers(detail?.availability, mine: context.config.services)
    addFacts(of: item, detail, context)
    if screen.isLoading && detail == nil { add(Words.loading, theme.muted) }
    while lines.last?.isEmpty == true { lines.removeLast() }
  }

  /// Where it can be played from, and what is missing.
  private mutating func addFiles(_ owned: OwnedTitle, _ context: Context) {
    let copy: OwnedCopy? = owned.next ?? owned.copies.first
    if let point = owned.next?.resume {
      lines.append([label("Resume")] + theme.progress(point, barWidth: (width - Self.labelWidth - 18).clamped(0, 24)))
    }
    if owned.item.kind == .tv {
      add("You have", Words.episodes(owned.held).nonEmpty)
      add("Missing", Words.episodes(owned.missing(on: context.today)).nonEmpty)
    }
    if let copy {
      let machine: String = copy.place.name.map { "on \($0) · " } ?? ""
      let path: String = copy.place.ownPath(copy.path).singleLine.shortenedPath(
        to: width - Self.labelWidth - machine.columns)
      let heading: String = if copy.isAway { "Offline" } else if copy.isKeptCopy { "Copy" } else { "File" }
      lines.append([label(heading), (machine, .plain), (path, theme.muted)])
      if copy.isGuess { add("Guessed", "The file may be another title. \(context.keys[.match]) checks it.") }
    }
    addGap()
  }

  /// What the user has done with it comes before what the service says.
  private mutating func addHistory(_ marks: Marks, _ record: TitleRecord, keys: Bindings) {
    let start: Int = lines.count
    if let show = record.progress?.summary ?? marks.show, show.state != .notStarted {
      addProgress(show, record, keys: keys)
    }
    let viewings: [LoggedViewing] = record.viewings.filter { $0.episode == nil }
    for (index, viewing) in viewings.prefix(Self.mostViewings).enumerated() {
      let day: Canvas.Span = (viewing.dayInWords, .plain)
      lines.append([label(index == 0 ? "Watched" : ""), day] + theme.ratingMark(viewing.details.rating))
      let note: [String] =
        viewing.details.excerpt(characters: 1000)?.wrapped(to: width - Self.labelWidth, maxLines: 6) ?? []
      lines += note.map { [label(""), ($0, theme.note)] }
    }
    if viewings.count > Self.mostViewings {
      add("", "and \(viewings.count - Self.mostViewings) more · \(keys[.history]) lists all", theme.muted)
    }
    add("Lists", marks.lists.joined(separator: ", ").nonEmpty)
    for note in record.listNotes { add("Note", String(note.prefix(1000)).paragraphs, theme.note) }
    for note in record.lostNotes { add("Old note", String(note.prefix(1000)).paragraphs, theme.muted.adding(.italic)) }
    add("Order", record.order?.name)
    if let doubt = marks.doubt, doubt.isGuess || doubt == .gone {
      add(doubt.isGuess ? "Guessed" : "Unmatched", "\(doubt.reason) \(keys[.match]) checks it.")
    }
    if lines.count > start { addGap() }
  }

  private mutating func addProgress(_ show: ShowSummary, _ record: TitleRecord, keys: Bindings) {
    // Where there is a list of episodes, the progress heads that.
    if record.progress?.episodes.isEmpty ?? !record.isWaiting {
      lines.append([label("Progress")] + theme.progress(show, barWidth: (width - Self.labelWidth - 26).clamped(0, 24)))
    }
    add("Up next", show.next.map { "\($0.label) · \(show.left) left" })
    guard let progress = record.progress, let source = progress.guide?.sourceName else { return }
    guard progress.misfits > 0 else { return }
    add("\(Words.misfits(progress.misfits, source: source)) \(keys[.match]) puts that right.", theme.warning)
  }

  private mutating func addFacts(of item: Item, _ detail: Detail?, _ context: Context) {
    func day(_ day: Day?) -> String? {
      guard let day else { return nil }
      guard day >= context.today else { return Words.date(day) }
      return Words.date(day) + " · " + Words.daysToGo(context.today.days(until: day))
    }
    switch item.kind {
    case .movie, .tv:
      add(item.kind == .tv ? "Creator" : "Director", item.byline)
      add("Cinemas", day(detail?.cinemaDate))
      add("Digital", day(detail?.digitalDate))
      if detail?.cinemaDate == nil { add(item.kind == .tv ? "Premiere" : "Release", day(item.date)) }
      if let next = detail?.nextEpisode, next.date >= context.today {
        add("Next", "\(next.label) · \(day(next.date) ?? "")")
      }
    case .video:
      add("Source", "YouTube")
    case .photo:
      add("Credit", "Photo by \(item.byline ?? "an unnamed photographer") on Pexels")
    case .song:
      add("Album", item.note)
      add("Release", day(item.date))
      if item.mediaURL != nil { add("Preview", Words.previewCredit) }
    case .episode, .season: add("Aired", day(item.date))
    case .person: break
    }
    if let marks = context.library.marks[item.id] {
      add("Saved", Words.date(Day(localAt: marks.added)))
      add("You rated", marks.rating.map { "\($0)/10" })
    }
    // The terms of these services ask for a link back.
    if !item.kind.isTitle || item.id.source == .tvmaze, let url = WebAddress.checked(item.url) {
      for part in url.wrapped(to: width) { lines.append([(part, theme.accent.adding(.underline))]) }
    }
  }

  /// The user's own services come first, with a tick.
  private mutating func addOffers(_ offers: Availability?, mine: [String]) {
    guard let offers else { return }
    let own: Set<String> = Set(StreamingService.keys(within: mine))
    let isOffered: Bool = !(offers.stream + offers.rent + offers.buy).isEmpty
    add("\(Words.offers(in: offers.region, exist: isOffered)), \(Words.providerCredit)", theme.muted)
    for (label, names) in [("Stream", offers.stream), ("Rent", offers.rent), ("Buy", offers.buy)] {
      let subscribed: [String] = names.filter { own.contains(StreamingService.key($0)) }
      let others: [String] = names.filter { !subscribed.contains($0) }
      add(label, subscribed.map { "✓ " + $0 }.joined(separator: "  ").nonEmpty, theme.accent.adding(.bold))
      add(subscribed.isEmpty ? label : "", others.joined(separator: ", ").nonEmpty)
    }
    addGap()
  }

  private mutating func add(_ text: String, _ style: Style) { lines += text.wrapped(to: width).map { [($0, style)] } }

  private mutating func add(_ label: String, _ value: String?, _ style: Style = .plain) {
    for (index, part) in (value?.wrapped(to: width - Self.labelWidth) ?? []).enumerated() {
      lines.append([self.label(index == 0 ? label : ""), (part, style)])
    }
  }

  private func label(_ text: String) -> Canvas.Span {
    (text.padded(to: Self.labelWidth), theme.muted)
  }

  private mutating func addGap() { if lines.last?.isEmpty == false { lines.append([]) } }
}
