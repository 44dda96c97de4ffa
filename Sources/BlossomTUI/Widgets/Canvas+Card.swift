import Catalog
import Library
import Platform
import Terminal

extension Canvas {
  /// A picture with its caption below. The selected one has a frame, so colour is never the only sign.
  mutating func card(_ card: Card, _ layout: CardLayout, x: Int, y: Int, isSelected: Bool) {
    let place = Rect(x: x, y: y, width: layout.width, height: layout.height)
    guard layout.hasPictures else { return textCard(card, in: place, isSelected: isSelected) }
    let picture: Rect = place.dropping(top: layout.frameLines, bottom: layout.captionLines)
    artwork(of: card.item, in: picture)
    noteIllustration(place.inset(x: -1))
    let nameLines: Int = caption(of: card, in: place.dropping(top: picture.maxY - y), isSelected: isSelected)
    if isSelected { selectionFrame(around: picture, nameLines: nameLines) }
  }

  /// Edges on three sides of a picture. The band of the name below it is the fourth.
  mutating func selectionFrame(around picture: Rect, nameLines: Int) {
    let top = Rect(x: picture.x, y: picture.y - 1, width: picture.width, height: 1)
    fill(top, theme.isUnicode && !theme.avoidsBlocks ? "▂" : "━", theme.accent)
    guard !theme.joinsPictures else { return }
    selectionBar(x: picture.x - 1, y: picture.y, height: picture.height + nameLines)
    selectionBar(x: picture.maxX, y: picture.y, height: picture.height + nameLines, "▌")
  }

  /// The name on up to two lines, and the facts below it. Returns the lines that the name took.
  private mutating func caption(of card: Card, in area: Rect, isSelected: Bool) -> Int {
    let isMarked: Bool = marked?.contains(card.pick) == true
    // Where a second line would displace the facts, those that say why the card is here win.
    let hasTwoLines: Bool = area.height >= 3 || card.label == nil && card.coming == nil
    let name: String = (isMarked ? theme.markSign.text : "") + card.item.captionName
    let lines: [String] = hasTwoLines ? name.twoLines(of: area.width) : [name]
    var style: Style = .plain
    // Beside a poster a sign alone is easily missed, so a marked name has a band too.
    if isSelected || isMarked {
      style = isSelected ? theme.selected : theme.marked
      fill(area.dropping(bottom: area.height - lines.count), " ", style)
    }
    let badges: [Span] = badges(of: card)
    // With no line left for the facts, the badges go where they cut the name least.
    let shortest: Int? = lines.indices.reversed().min { lines[$0].columns < lines[$1].columns }
    for (offset, text) in lines.enumerated() {
      let hasBadges: Bool = lines.count == area.height && offset == shortest
      var ending: [Span] = hasBadges ? badges : []
      if style != .plain { ending = ending.map { ($0.text, style) } }
      line([(text, style)], endingWith: ending, in: area.line(offset))
    }
    line(facts(of: card, room: area.width - width(of: badges)), endingWith: badges, in: area.line(lines.count))
    return lines.count
  }

  /// A name and its facts, on one line or two.
  private mutating func textCard(_ card: Card, in place: Rect, isSelected: Bool) {
    let sign: [Span] = markSign(of: card)
    var nameStyle: Style = sign.isEmpty ? .plain : theme.strong
    if isSelected { nameStyle = theme.accent.adding(.bold) }
    let badges: [Span] = badges(of: card)
    if place.height > 1 {
      spans(sign + [(card.item.captionName, nameStyle)], in: place.line(0))
      line(facts(of: card, room: place.width - width(of: badges)), endingWith: badges, in: place.line(1))
    } else {
      let room: Int = (place.width - 1) / 2
      let facts: [Span] = facts(of: card, room: room)
      let ending: [Span] = width(of: facts) <= room ? [(" ", .plain)] + facts + badges : badges
      line(sign + [(card.item.name, nameStyle)], endingWith: ending, in: place)
    }
    if isSelected { selectionBar(x: place.x - 1, y: place.y, height: place.height) }
  }

  mutating func selectionBar(x: Int, y: Int, height: Int, _ glyph: Unicode.Scalar = "▐") {
    let bar = Rect(x: x, y: y, width: 1, height: height)
    guard !theme.avoidsBlocks else { return fill(bar, " ", theme.selected) }
    fill(bar, theme.isUnicode ? glyph : "#", theme.accent)
  }

  /// The item's picture, or its title card while there is none.
  mutating func artwork(of item: Item, in area: Rect) {
    if let own = item.picture, picture(.picture(own), in: area, border: theme.edge) { return }
    TitleCard(item).draw(on: &self, in: area)
  }

  /// A tick for what is saved, a dot for what is watched, and the user's own rating.
  func badges(_ marks: Marks?) -> [Span] {
    guard let marks else { return [] }
    let rating: [Span] = marks.rating.map { [(" ♥\($0)", theme.warning)] } ?? []
    let signs: String = (marks.isWatched ? "●" : "") + (ticksSaved ? "✓" : "")
    guard !signs.isEmpty else { return rating }
    return rating + [(" " + signs, theme.accent.adding(.bold))]
  }

  /// A card that stands for an episode has that episode's mark, and not its show's.
  mutating func badges(of card: Card) -> [Span] {
    if card.progress != nil { return [] }
    if let coming = card.coming, coming.isEpisode, coming.marks != nil {
      return coming.isWatched ? [(" ●", theme.accent.adding(.bold))] : []
    }
    return badges(marks(of: card.item))
  }

  /// For a heading: what the selected card has no room to say.
  func headline(of card: Card, cutAt width: Int) -> [Span] {
    guard let label = card.label else { return fullName(of: card.item, cutAt: width) }
    return [(" · " + card.item.name.truncated(to: 60), .plain), (" · " + label, theme.muted)]
  }

  /// The year, the rating and the genres on one line.
  func summary(of item: Item, between extras: [String] = []) -> [Span] {
    var parts: [[Span]] = item.year.map { [[(String($0), theme.muted)]] } ?? []
    if let rating = item.rating { parts.append([("★ ", theme.star), (Words.score(rating), .plain)]) }
    let genres: String = item.genres.prefix(3).joined(separator: ", ")
    for words in extras + [genres] where !words.isEmpty { parts.append([(words, theme.muted)]) }
    return Array(parts.joined(separator: [(" · ", theme.muted)]))
  }

  /// For a heading: the selected item's name, if its card has no room for all of it.
  func fullName(of item: Item?, cutAt width: Int) -> [Span] {
    guard let name = item?.captionName, name.columns > width else { return [] }
    return [(" · " + name.truncated(to: 60), theme.muted)]
  }

  func width(of spans: [Span]) -> Int { spans.reduce(0) { $0 + $1.text.columns } }

  /// Writes `ending` at the right, and as much of `start` as then fits.
  mutating func line(_ start: [Span], endingWith ending: [Span], in line: Rect) {
    let reserved: Int = min(width(of: ending), line.width)
    var start: [Span] = start
    // Half a rating would mislead, so a star and its number go together.
    if width(of: start) > line.width - reserved,
      let star = start.firstIndex(where: { $0.text == " ★" || $0.text == "★" })
    {
      start.removeSubrange(star...)
    }
    spans(start, in: line.dropping(right: reserved))
    spans(ending, in: line.dropping(left: line.width - reserved))
  }

  /// Where there are several ways to say it, the longest that fits in `room`.
  private func facts(of card: Card, room: Int) -> [Span] {
    var forms: [[Span]] = []
    if let progress = card.progress { forms = captions(for: progress) }
    if let coming = card.coming { forms = captions(for: coming.briefLabel, on: coming.day) }
    if let reason = card.reason { forms = reason.captions(theme) }
    return forms.first { width(of: $0) <= room } ?? forms.last ?? facts(of: card.item)
  }

  private func captions(for progress: ShowSummary) -> [[Span]] {
    if let next = progress.next {
      let episode: String = next.reference.description
      let tight: String = episode.replacing(" ", with: "")
      let left: String = "\(progress.left) left"
      let forms: [(episode: String, rest: String)] = [
        (episode, " · " + left), (episode, " " + left), (tight, " " + left), (tight, " (\(progress.left))"),
        (tight, ""),
      ]
      return forms.map { [($0.episode, theme.accent), ($0.rest, theme.muted)] }
    }
    if let coming = progress.coming, let day = coming.day {
      return captions(for: coming.reference.description, on: day) + [[(Words.date(day, today: today), theme.muted)]]
    }
    return [[(Words.standing(progress), theme.muted)]]
  }

  private func captions(for label: String?, on day: Day) -> [[Span]] {
    let days: Int = today.days(until: day)
    let when: [String] = [Words.daysToGo(days), Words.date(day, today: today), "\(days) d"]
    guard let label else { return when.map { [($0, theme.muted)] } }
    let forms: [String] = when.flatMap { ["\(label) · \($0)", "\(label) \($0)"] }
    return (forms + when).map { [($0, theme.muted)] }
  }

  private func facts(of item: Item) -> [Span] {
    switch item.kind {
    case .movie, .tv:
      let year: [Span] = item.year.map { [(String($0), theme.muted)] } ?? []
      guard let rating = item.rating else { return year }
      let star: String = year.isEmpty ? "★" : " ★"
      return year + [(star, theme.star), (Words.score(rating), theme.muted)]
    case .video, .song, .person: return [(item.byline ?? "", theme.muted)]
    case .photo, .season: return [(item.note ?? "", theme.muted)]
    case .episode:
      let parts: [String?] = [item.note, item.date.map { Words.date($0) }]
      return [(parts.compactMap { $0 }.joined(separator: " · "), theme.muted)]
    }
  }
}

extension String {
  /// One line or two. A name that needs more keeps its end, which is what tells a sequel from its neighbours.
  func twoLines(of columns: Int) -> [String] {
    guard self.columns > columns else { return [self] }
    let lines: [String] = wrapped(to: columns, maxLines: 3)
    guard lines.count > 2 else { return lines }
    var start: [Substring] = split(separator: " ")
    var end: String = ""
    while start.count > 1, let word = start.last, word.columns + end.columns <= columns {
      end = " " + word + end
      start.removeLast()
    }
    guard !end.isEmpty else { return wrapped(to: columns, maxLines: 2) }
    let rest: String = start.joined(separator: " ")
    let wholeWords: String = rest.wrapped(to: columns, maxLines: 1).joined()
    let first: String = if 2 * wholeWords.columns > columns { wholeWords } else { rest.truncated(to: columns) }
    return [first, String(end.dropFirst())]
  }
}

extension Item {
  /// A photo is known by its photographer.
  fileprivate var captionName: String { kind == .photo ? byline ?? name : name }
}
