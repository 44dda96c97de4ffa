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
    caption(of: card, in: place.dropping(top: picture.maxY - y), isSelected: isSelected)
    if isSelected { selectionFrame(around: picture) }
  }

  /// Edges on three sides of a picture. The band of the name below it is the fourth.
  mutating func selectionFrame(around picture: Rect, nameLines: Int = 1) {
    let top = Rect(x: picture.x, y: picture.y - 1, width: picture.width, height: 1)
    fill(top, theme.isUnicode && !theme.avoidsBlocks ? "▂" : "━", theme.accent)
    guard !theme.joinsPictures else { return }
    selectionBar(x: picture.x - 1, y: picture.y, height: picture.height + nameLines)
    selectionBar(x: picture.maxX, y: picture.y, height: picture.height + nameLines, "▌")
  }

  /// A line each for the name, the facts and, where there is a third, the progress. So a row's lines stay in step.
  private mutating func caption(of card: Card, in area: Rect, isSelected: Bool) {
    // A row that is cut off above its captions needs only its marks asked for.
    guard !area.intersection(clip).isEmpty else { return expectMarks(of: card.item) }
    let isMarked = marked?.contains(card.pick) == true
    var style: Style = .plain
    // Beside a poster a sign alone is easily missed, so a marked name has a band too.
    if isSelected || isMarked {
      style = isSelected ? theme.selected : theme.marked
      fill(area.line(0), " ", style)
    }
    text((isMarked ? theme.markSign.text : "") + card.item.captionName, in: area.line(0), style)
    let badges: [Span] = badges(of: card)
    let show: ShowSummary? = progress(of: card)
    let facts: [Span] = facts(of: card, show: show, width: area.width, beside: badges)
    line(facts, endingWith: badges, in: area.line(1))
    guard let share = share(watchedOf: card, show: show) else { return }
    var place: Rect = area.line(2)
    if place.isEmpty { place = area.line(1).dropping(left: width(of: facts) + 1, right: width(of: badges)) }
    if place.width >= 3 { spans(theme.bar(share.part, of: share.whole, width: place.width), in: place) }
  }

  /// Of the file that was left half way, or else of a show that is under way.
  private mutating func share(watchedOf card: Card, show: ShowSummary?) -> (part: Int, whole: Int)? {
    if let resume = copy(for: card)?.resume { return (resume.position, resume.length) }
    guard let show, show.watched > 0, show.watched < show.total else { return nil }
    return (show.watched, show.total)
  }

  /// A name and its facts, on one line or two.
  private mutating func textCard(_ card: Card, in place: Rect, isSelected: Bool) {
    let sign: [Span] = markSign(of: card)
    var nameStyle: Style = sign.isEmpty ? .plain : theme.strong
    if isSelected { nameStyle = theme.accent.adding(.bold) }
    let badges: [Span] = badges(of: card)
    let show: ShowSummary? = progress(of: card)
    if place.height > 1 {
      spans(sign + [(card.item.captionName, nameStyle)], in: place.line(0))
      line(facts(of: card, show: show, width: place.width, beside: badges), endingWith: badges, in: place.line(1))
    } else {
      let room = (place.width - 1) / 2
      let facts: [Span] = facts(of: card, show: show, width: room)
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
