import Catalog
import Platform
import Settings
import Terminal

/// Dated entries, one a line, with their month or week in the margin and the selected one's poster beside them.
struct Agenda {
  struct Entry {
    let item: Item
    let day: Day?
    /// What it shares with its neighbours, such as `Mar 2026`.
    let group: String
    /// Such as `S2 E4–6`. It is never cut to make room for the name.
    var detail: String
    /// The name of the episode that `detail` numbers. It follows that in a wide list.
    var detailName: String?
    var marks: [Canvas.Span] = []
    /// Shown where there is room.
    var remark: Canvas.Span?
    var isMarked: Bool = false
    var isDayEstimated: Bool = false
  }

  private static let groupWidth: Int = 11
  private static let nameWidth: Int = 34
  private static let detailWidth: Int = 16
  private static let namedDetailWidth: Int = 34
  private static let marksWidth: Int = 9

  private let list: Rect
  private let pane: Rect
  private let poster: Size
  /// If so, a blank line parts them. If not, a day needs its month.
  private let groupsAreMonths: Bool

  init(in area: Rect, groupsAreMonths: Bool, hasPoster: Bool = true, _ theme: Theme) {
    let inner = area.inset(x: 2)
    let paneWidth: Int =
      switch inner.width {
      case _ where inner.height < 12: 0
      case 130...: 40
      case 96...: 26
      case 72...: 16
      default: 0
      }
    let listWidth = paneWidth == 0 ? inner.width : min(130, inner.width - paneWidth - 3)
    list = Rect(x: inner.x, y: inner.y, width: listWidth, height: inner.height)
    pane = Rect(x: list.maxX + 3, y: inner.y, width: paneWidth, height: inner.height)
    let widest = theme.rows(forColumns: min(paneWidth, 28), aspect: Picture.posterAspect)
    let rows = hasPoster ? min(widest, inner.height * 3 / 5) : 0
    poster = Size(theme.columns(forRows: rows, aspect: Picture.posterAspect), rows)
    self.groupsAreMonths = groupsAreMonths
  }

  var lines: Int { max(1, list.height) }

  /// Whether a name needs all of its line, while the pane beside it can say the rest.
  var isCramped: Bool { !pane.isEmpty && list.width < 70 }

  /// Scrolled as little as shows the selection, given the blank lines. `group` is nil for an entry that is not read yet.
  func settled(_ position: ListPosition, count: Int, group: (Int) -> String?) -> ListPosition {
    var position: ListPosition = position
    position.settle(count: count, atMost: lines) { first in first + offsets(from: first, group: group).count }
    return position
  }

  /// The line of each entry that fits.
  private func offsets(from first: Int, group: (Int) -> String?) -> [Int] {
    let hasGaps: Bool = groupsAreMonths && list.height >= 10
    var offsets: [Int] = [0]
    var above: String? = group(first)
    while let last = offsets.last {
      let next: String? = group(first + offsets.count)
      let startsGroup: Bool = hasGaps && next != nil && above != nil && next != above
      let offset: Int = last + (startsGroup ? 2 : 1)
      guard offset < list.height else { break }
      offsets.append(offset)
      above = next
    }
    return offsets
  }

  func draw(_ position: ListPosition, isFocused: Bool, on canvas: inout Canvas, entry: (Int) -> Entry?) {
    var above: Entry?
    let entries: [Entry?] = (0...lines).map { entry(position.first + $0) }
    for (place, offset) in offsets(from: 0, group: { entries[safe: $0]??.group }).enumerated() {
      guard let entry = entries[place] else { continue }
      let index: Int = position.first + place
      let line = list.line(offset)
      let rest = drawDate(of: entry, below: above, on: &canvas, in: line)
      draw(entry, isSelected: isFocused && index == position.index, on: &canvas, in: rest)
      canvas.offer(.spot(.card(section: 0, index: index)), at: line)
      above = entry
    }
    guard !pane.isEmpty else { return }
    for index in [position.index + 1, position.index - 1] {
      if let item = entry(index)?.item { canvas.expect(item, pictureCells: poster) }
    }
  }

  /// The selected entry's poster, and below it a paragraph for each span.
  func drawPane(_ item: Item, _ paragraphs: [Canvas.Span], on canvas: inout Canvas) {
    guard !pane.isEmpty else { return }
    guard poster.height > 0 else { return canvas.paragraphs(paragraphs, in: pane) }
    canvas.artwork(of: item, in: Rect(x: pane.x, y: pane.y, width: poster.width, height: poster.height))
    canvas.paragraphs(paragraphs, in: pane.dropping(top: poster.height + (pane.height >= 24 ? 1 : 0)))
  }

  /// Says only what differs from the line above. Returns what is left of the line.
  private func drawDate(of entry: Entry, below above: Entry?, on canvas: inout Canvas, in line: Rect) -> Rect {
    let hasMargin = line.width >= 50
    var rest = line
    if hasMargin {
      if entry.group != above?.group { canvas.text(entry.group, in: line, canvas.theme.strong) }
      rest = line.dropping(left: Self.groupWidth)
    }
    let showsMonth = !groupsAreMonths || !hasMargin
    let width = hasMargin && showsMonth ? 12 : 8
    if let day = entry.day, above?.day != day || above?.isDayEstimated != entry.isDayEstimated {
      var parts: [String] = []
      if entry.isDayEstimated {
        // A weekday would make it look sure.
        parts.append("~\(day.day)".trailing(in: hasMargin ? 6 : 2))
      } else {
        if hasMargin { parts.append(Words.weekday(day)) }
        parts.append(String(day.day).trailing(in: 2))
      }
      if showsMonth { parts.append(Words.month(day)) }
      canvas.text(parts.joined(separator: " "), in: rest, canvas.theme.muted)
    }
    return rest.dropping(left: width)
  }

  private func draw(_ entry: Entry, isSelected: Bool, on canvas: inout Canvas, in line: Rect) {
    let theme = canvas.theme
    let nameStyle: Style = isSelected ? theme.accent.adding(.bold) : .plain
    if isSelected { canvas.selectionBar(x: line.x - 1, y: line.y, height: 1) }
    let sign: [Canvas.Span] = entry.isMarked ? [theme.markSign] : []
    guard line.width >= Self.nameWidth + Self.detailWidth + Self.marksWidth else {
      let detail = entry.detail.isEmpty ? "" : " " + entry.detail
      let room = line.width - canvas.width(of: sign + entry.marks) - detail.columns
      let name = entry.item.name.truncated(to: max(8, room))
      return canvas.line(sign + [(name, nameStyle), (detail, theme.muted)], endingWith: entry.marks, in: line)
    }
    canvas.spans(sign + [(entry.item.name, nameStyle)], in: line.dropping(right: line.width - Self.nameWidth + 2))
    var rest = line.dropping(left: Self.nameWidth)
    let namesEpisodes: Bool = groupsAreMonths && rest.width >= Self.namedDetailWidth + Self.marksWidth + 30
    let width: Int = if namesEpisodes { Self.namedDetailWidth } else { Self.detailWidth }
    var detail: String = entry.detail
    if namesEpisodes, let name = entry.detailName { detail += " · " + name }
    canvas.text(detail, in: rest.dropping(right: rest.width - width), theme.muted)
    rest = rest.dropping(left: width)
    canvas.spans(entry.marks, in: rest)
    rest = rest.dropping(left: max(Self.marksWidth, canvas.width(of: entry.marks) + 1))
    if rest.width >= 12, let remark = entry.remark { canvas.spans([remark], in: rest) }
  }
}
