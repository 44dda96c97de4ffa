import Catalog
import Library
import Terminal

extension Canvas {
  /// A picture with its caption below. The selected one has a frame, so colour is never the only sign.
  mutating func card(_ card: Card, _ layout: CardLayout, x: Int, y: Int, as spot: Spot, isSelected: Bool) {
    let place = Rect(x: x, y: y, width: layout.width, height: layout.height)
    offer(.spot(spot), at: place)
    guard layout.hasPictures else { return textCard(card, in: place, isSelected: isSelected) }
    let picture = place.dropping(top: layout.frameLines, bottom: layout.captionLines)
    artwork(of: card.item, in: picture)
    noteIllustration(place.inset(x: -1))
    let nameLines = caption(of: card, in: place.dropping(top: picture.maxY - y), isSelected: isSelected)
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
    let isMarked = marked?.contains(card.pick) == true
    // Where a second line would displace the facts, those that say why the card is here win.
    let resume: ResumePoint? = copy(for: card)?.resume
    let hasTwoLines = resume == nil && (area.height >= 3 || card.label == nil && card.coming == nil)
    let name = (isMarked ? theme.markSign.text : "") + card.item.captionName
    let lines: [String] = hasTwoLines ? name.twoLines(of: area.width) : [name]
    var style: Style = .plain
    // Beside a poster a sign alone is easily missed, so a marked name has a band too.
    if isSelected || isMarked {
      style = isSelected ? theme.selected : theme.marked
      fill(area.dropping(bottom: area.height - lines.count), " ", style)
    }
    var badges: [Span] = badges(of: card)
    if lines.count == area.height, let sign = playSign(of: card) { badges.insert((" " + sign.text, sign.style), at: 0) }
    // With no line left for the facts, the badges go where they cut the name least.
    let shortest = lines.indices.reversed().min { lines[$0].columns < lines[$1].columns }
    for (offset, text) in lines.enumerated() {
      let hasBadges = lines.count == area.height && offset == shortest
      var ending: [Span] = hasBadges ? badges : []
      if style != .plain { ending = ending.map { ($0.text, style) } }
      line([(text, style)], endingWith: ending, in: area.line(offset))
    }
    line(facts(of: card, room: area.width - width(of: badges)), endingWith: badges, in: area.line(lines.count))
    if let resume { spans(theme.bar(resume.position, of: resume.length, width: area.width), in: area.line(2)) }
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
      let room = (place.width - 1) / 2
      let facts: [Span] = facts(of: card, room: room)
      let shown: [Span] = width(of: facts) <= room ? facts : playSign(of: card).map { [$0] } ?? []
      let ending: [Span] = (shown.isEmpty ? [] : [(" ", .plain)]) + shown + badges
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

}
