import Catalog
import Library
import Settings
import Terminal

/// What is written about a card: beneath its picture, and in a heading.
extension Canvas {
  /// A tick for what is saved, a dot for what is watched, and the user's own rating.
  func badges(_ marks: Marks?) -> [Span] {
    guard let marks else { return [] }
    let rating: [Span] = theme.ratingMark(marks.rating)
    var signs = ""
    if marks.isWatched { signs += "●" }
    if ticksSaved { signs += "✓" }
    guard !signs.isEmpty else { return rating }
    return rating + [(" " + signs, theme.accent.adding(.bold))]
  }

  /// A card that stands for an episode has that episode's mark, and not its show's.
  mutating func badges(of card: Card) -> [Span] {
    if card.progress != nil { return [] }
    if let coming = card.coming, coming.isEpisode, coming.marks != nil {
      return coming.isWatched ? [(" ●", theme.accent.adding(.bold))] : []
    }
    return (card.note == nil ? [] : [(" ≡", theme.accent)]) + badges(marks(of: card.item))
  }

  /// Empty unless the card is marked.
  func markSign(of card: Card) -> [Span] { marked?.contains(card.pick) == true ? [theme.markSign] : [] }

  /// For a heading: what the selected card has no room to say.
  func headline(of card: Card, cutAt width: Int) -> [Span] {
    guard let label = card.label else {
      return fullName(of: card.item, cutAt: width) + (card.quotedNote.map { [("  " + $0, theme.note)] } ?? [])
    }
    return [(" · " + card.item.name.truncated(to: 60), .plain), (" · " + label, theme.muted)]
  }

  /// The year, the rating and the genres on one line.
  func summary(of item: Item, between extras: [String] = []) -> [Span] {
    var parts: [[Span]] = item.year.map { [[(String($0), theme.muted)]] } ?? []
    if let rating = item.rating { parts.append([("★ ", theme.star), (Words.score(rating), .plain)]) }
    let genres = item.genres.prefix(3).joined(separator: ", ")
    for words in extras + [genres] where !words.isEmpty { parts.append([(words, theme.muted)]) }
    return Array(parts.joined(separator: [(" · ", theme.muted)]))
  }

  /// For a heading: the selected item's name, if its card has no room for all of it.
  func fullName(of item: Item?, cutAt width: Int) -> [Span] {
    if let item, item.isFiles, let path = item.note { return [(" · " + path.lastSteps(2), theme.muted)] }
    guard let name = item?.captionName, name.columns > width else { return [] }
    return [(" · " + name.truncated(to: 60), theme.muted)]
  }

  /// How far the user is through a show: in a list that is about that, and anywhere for one that is under way.
  mutating func progress(of card: Card) -> ShowSummary? {
    if let progress = card.progress { return progress }
    guard card.item.kind == .tv, let show = marks(of: card.item)?.show, show.watched > 0, show.watched < show.total,
      card.label == nil, card.coming == nil
    else { return nil }
    return show
  }

  /// The card's width decides how an episode is written, so that all the cards of a row write it alike.
  mutating func facts(of card: Card, show: ShowSummary?, width whole: Int, beside badges: [Span] = []) -> [Span] {
    let room: Int = whole - width(of: badges)
    let isWide: Bool = whole >= 18
    guard let sign = playSign(of: card) else {
      return facts(of: card, show: show, copy: nil, room: room, isWide: isWide)
    }
    if let words = copying(among: owned(card.item)?.copies ?? []) { return [sign, (" " + words, theme.accent)] }
    let own: [Span] = facts(of: card, show: show, copy: copy(for: card), room: room - 2, isWide: isWide)
    let isKept: Bool = copy(for: card)?.isKeptCopy == true && width(of: own) + 4 <= room
    return [sign, (" ", .plain)] + own + (isKept ? [(" ↓", theme.accent)] : [])
  }

  /// Where there are several ways to say it, the longest that fits in `room`.
  private mutating func facts(of card: Card, show: ShowSummary?, copy: OwnedCopy?, room: Int, isWide: Bool) -> [Span] {
    var forms: [[Span]] = []
    if let show {
      forms = card.progress == nil ? captions(inGridFor: show, isWide: isWide) : captions(for: show, isWide: isWide)
    }
    if let copy, copy.resume != nil { forms = captions(for: copy) }
    if let coming = card.coming { forms = captions(for: coming.briefLabel, on: coming.day, isWide: isWide) }
    if let reason = card.reason { forms = reason.captions(theme) }
    if let news = card.news { forms = [[(news.brief, theme.accent)]] }
    return forms.first { width(of: $0) <= room } ?? forms.last ?? facts(of: card.item, room: room)
  }

  /// Among other titles, the room after the episode is better spent on the bar.
  private func captions(inGridFor show: ShowSummary, isWide: Bool) -> [[Span]] {
    guard show.next != nil else { return [[("\(show.watched) of \(show.total)", theme.accent)]] }
    let forms: [[Span]] = captions(for: show, isWide: isWide)
    return if isWide { forms } else { forms.suffix(1) }
  }

  private func captions(for progress: ShowSummary, isWide: Bool) -> [[Span]] {
    if let next = progress.next {
      let endings: [String] = (isWide ? [" · \(progress.left) left"] : []) + [" · \(progress.left)", ""]
      return endings.map { [(next.reference.description, theme.accent), ($0, theme.muted)] }
    }
    if let coming = progress.coming, let day = coming.day {
      return captions(for: coming.reference.description, on: day, isWide: isWide)
    }
    return [[(Words.standing(progress), theme.muted)]]
  }

  private func captions(for label: String?, on day: Day, isWide: Bool) -> [[Span]] {
    let days: Int = today.days(until: day)
    let long: String = Words.daysToGo(days)
    let short: String = if days == 0 { long } else { "\(days) d" }
    var forms: [String] = [long, Words.date(day, today: today), short]
    if let label { forms = (isWide ? ["\(label) · \(long)"] : []) + ["\(label) · \(short)"] + forms }
    return forms.map { [($0, theme.muted)] }
  }

  private func facts(of item: Item, room: Int) -> [Span] {
    switch item.kind {
    case .movie where item.isFiles, .tv where item.isFiles: return [(Self.place(ofFiles: item), theme.muted)]
    case .movie, .tv:
      var start: [Span] = item.year.map { [(String($0), theme.muted)] } ?? []
      if item.kind == .tv {
        start = [("TV", theme.strong)] + (room >= 7 ? start.map { (" " + $0.text, $0.style) } : [])
      }
      guard let rating = item.rating else { return start }
      return start + [(start.isEmpty ? "★" : " ★", theme.star), (Words.score(rating), theme.muted)]
    case .video, .song, .person: return [(item.byline ?? "", theme.muted)]
    case .photo, .season: return [(item.note ?? "", theme.muted)]
    case .episode:
      let parts: [String?] = [item.note, item.date.map { Words.date($0) }]
      return [(parts.compactMap { $0 }.joined(separator: " · "), theme.muted)]
    }
  }

  /// The file's name, or its folder where the card's name is that already.
  private static func place(ofFiles item: Item) -> String {
    let steps: [Substring] = item.note?.pathSteps ?? []
    guard let name = steps.last else { return "" }
    guard name.hasPrefix(item.name), let folder = steps.dropLast().last else { return String(name) }
    return "in \(folder)"
  }
}

extension Item {
  /// A photo is known by its photographer.
  var captionName: String { kind == .photo ? byline ?? name : name }
}

extension CardReason {
  /// For beneath a poster, longest first.
  fileprivate func captions(_ theme: Theme) -> [[Canvas.Span]] {
    let brief: [[Canvas.Span]] = [2, 1].map { count in
      [("♥ ", theme.warning), (titles.prefix(count).map(\.name).joined(separator: ", "), theme.muted)]
    }
    return [[(sentence, theme.muted)]] + brief
  }
}
