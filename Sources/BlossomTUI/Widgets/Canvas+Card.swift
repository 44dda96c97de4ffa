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
    var nameStyle: Style = .plain
    if layout.hasPictures {
      artwork(of: item, in: place.dropping(bottom: layout.captionLines))
      if isSelected {
        nameStyle = theme.selected
        fill(caption.line(0), " ", nameStyle)
      }
    } else if isSelected {
      nameStyle = theme.accent.adding(.bold)
    }
    var ending: [Span] = badges(marks(of: item))
    let facts: [Span] = facts(of: card)
    if layout.captionLines > 1 {
      text(item.captionName, in: caption.line(0), nameStyle)
      line(facts, endingWith: ending, in: caption.line(1))
    } else {
      if width(of: facts) * 2 < place.width { ending = [(" ", .plain)] + facts + ending }
      line([(item.name, nameStyle)], endingWith: ending, in: caption.line(0))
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

  private func facts(of card: Card) -> [Span] {
    if let day = card.occasion?.day, day >= today { return [(Words.daysToGo(today.days(until: day)), theme.muted)] }
    let item: Item = card.item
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
