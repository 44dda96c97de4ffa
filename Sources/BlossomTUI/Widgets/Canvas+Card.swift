import Catalog
import Library
import Platform
import Terminal

extension Canvas {
  /// A picture with its caption below. The selected one has a bar on each side, so colour is never the only sign.
  mutating func card(_ card: Card, _ layout: CardLayout, x: Int, y: Int, isSelected: Bool) {
    let item: Item = card.item
    let place = Rect(x: x, y: y, width: layout.width, height: layout.height)
    let caption: Rect = place.dropping(top: layout.picture.height)
    let isMarked: Bool = marked?.contains(card.pick) == true
    var nameStyle: Style = isMarked ? theme.strong : .plain
    if layout.hasPictures {
      artwork(of: item, in: place.dropping(bottom: layout.captionLines))
      // Beside a poster a sign alone is easily missed, so a marked name has a band too.
      if isSelected || isMarked {
        nameStyle = isSelected ? theme.selected : theme.marked
        fill(caption.line(0), " ", nameStyle)
      }
    } else if isSelected {
      nameStyle = theme.accent.adding(.bold)
    }
    let badges: [Span] = badges(of: card)
    var sign: [Span] = isMarked ? [theme.markSign] : []
    if isMarked && layout.hasPictures { sign = [(theme.markSign.text, nameStyle)] }
    if layout.captionLines > 1 {
      spans(sign + [(item.captionName, nameStyle)], in: caption.line(0))
      line(facts(of: card, room: place.width - width(of: badges)), endingWith: badges, in: caption.line(1))
    } else {
      let room: Int = (place.width - 1) / 2
      let facts: [Span] = facts(of: card, room: room)
      let ending: [Span] = width(of: facts) <= room ? [(" ", .plain)] + facts + badges : badges
      line(sign + [(item.name, nameStyle)], endingWith: ending, in: caption.line(0))
    }
    if isSelected { selectionBars(around: place, layout) }
  }

  private mutating func selectionBars(around place: Rect, _ layout: CardLayout) {
    guard layout.hasPictures else { return selectionBar(x: place.x - 1, y: place.y, height: place.height) }
    var rise: Int = layout.picture.height
    // Each line of the bars costs some 35 bytes a move, so on a tall poster they rise only half-way.
    if rise > 9 { rise /= 2 }
    if theme.joinsPictures { rise = 0 }
    let top: Int = place.y + layout.picture.height - rise
    selectionBar(x: place.x - 1, y: top, height: rise + 1)
    selectionBar(x: place.maxX, y: top, height: rise + 1, "▌")
  }

  mutating func selectionBar(x: Int, y: Int, height: Int, _ glyph: Unicode.Scalar = "▐") {
    fill(Rect(x: x, y: y, width: 1, height: height), theme.isUnicode ? glyph : "#", theme.accent)
  }

  /// The item's picture, or its title card while there is none.
  mutating func artwork(of item: Item, in area: Rect) {
    if let own = item.picture, picture(.picture(own), in: area) { return }
    TitleCard(item).draw(on: &self, in: area)
  }

  /// A tick for what is saved, a dot for what is watched, and the user's own rating.
  func badges(_ marks: Marks?) -> [Span] {
    guard let marks else { return [] }
    let rating: [Span] = marks.rating.map { [(" ♥\($0)", theme.warning)] } ?? []
    return rating + [(marks.isWatched ? " ●✓" : " ✓", theme.accent.adding(.bold))]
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

extension Item {
  /// A photo is known by its photographer.
  fileprivate var captionName: String { kind == .photo ? byline ?? name : name }
}
