import Library
import Platform
import Settings
import Terminal

/// A list with one title a line, and beside it a preview of the selected one where there is room.
struct Table {
  /// The marks after a name. One that every title of the list would have is left out.
  private struct Signs {
    let showsSaved: Bool
    let showsWatched: Bool

    init(for list: some CardList) {
      showsSaved = !list.isAllSaved
      showsWatched = (list as? SavedList)?.filter.progress != .watched
    }

    func text(for marks: Marks?) -> String {
      guard let marks else { return "" }
      if marks.isWatched && showsWatched { return " ●" }
      return showsSaved ? " ✓" : ""
    }
  }

  private static let gap: Int = 2
  private static let leastWidthForPreview: Int = 104

  private let headings: Rect
  private let rows: Rect
  private let preview: Rect

  init(in area: Rect) {
    var inner = area.inset(x: 2)
    var previewWidth = 0
    if inner.width >= Self.leastWidthForPreview && inner.height >= 10 {
      previewWidth = (inner.width / 3).clamped(30, 56)
    }
    preview = inner.dropping(left: inner.width - previewWidth)
    if previewWidth > 0 { inner = inner.dropping(right: previewWidth + 4) }
    rows = inner.dropping(top: inner.height >= 5 ? 1 : 0)
    headings = inner.dropping(bottom: rows.height)
  }

  var lines: Int { max(1, rows.height) }

  /// Those that fit, from left to right. The one that the list is sorted by always does, if any but the name can.
  func columns(of list: some CardList) -> [TableColumn] {
    let sorted = TableColumn.allCases.filter { $0.order != nil && $0.order == list.sorting?.order }
    var room = rows.width - TableColumn.name.width
    var chosen: [TableColumn] = [.name]
    for column in sorted + TableColumn.wanted(for: list) where !chosen.contains(column) {
      guard column.width + Self.gap <= room else { continue }
      chosen.append(column)
      room -= column.width + Self.gap
    }
    return TableColumn.allCases.filter(chosen.contains)
  }

  func draw(_ list: some CardList, section: Int, isFocused: Bool, on canvas: inout Canvas) {
    let columns = columns(of: list)
    drawHeadings(of: columns, list, on: &canvas)
    let position = list.position
    for offset in 0..<rows.height {
      let index = position.first + offset
      guard let card = list.card(at: index) else { continue }
      let isSelected = isFocused && index == position.index
      draw(card, columns, isSelected: isSelected, signs: Signs(for: list), on: &canvas, in: rows.line(offset))
      canvas.offer(.spot(.card(section: section, index: index)), at: rows.line(offset))
    }
    guard !preview.isEmpty, let selected = list.card(at: position.index) else { return }
    canvas.fill(Rect(x: preview.x - 2, y: preview.y, width: 1, height: preview.height), "│", canvas.theme.muted)
    let picture = TablePreview(area: preview).draw(selected, on: &canvas)
    for step in [1, -1, 2] where picture.height > 0 {
      if let near = list.card(at: position.index + step) { canvas.expect(near.item, pictureCells: picture) }
    }
  }

  private func places(of columns: [TableColumn], in line: Rect) -> [Rect] {
    let nameWidth = columns.dropFirst().reduce(line.width) { $0 - $1.width - Self.gap }
    var x = line.x
    return columns.map { column in
      let width = column == .name ? nameWidth : column.width
      defer { x += width + Self.gap }
      return Rect(x: x, y: line.y, width: width, height: line.height)
    }
  }

  private func drawHeadings(of columns: [TableColumn], _ list: some CardList, on canvas: inout Canvas) {
    for (column, place) in zip(columns, places(of: columns, in: headings)) {
      var heading = column == .name && !list.kind.isTitle ? "Name" : column.heading
      var style = canvas.theme.muted
      if let sorting = list.sorting, sorting.order == column.order {
        heading += sorting.isFalling ? "↓" : "↑"
        style = canvas.theme.accent
      }
      canvas.text(heading, in: place, style, column.isNumber ? .trailing : .leading)
      if let order = column.order { canvas.offer(.spot(.heading(order)), at: place) }
    }
  }

  private func remark(on card: Card, _ canvas: inout Canvas) -> String? {
    if card.item.isFiles { return card.item.note?.lastSteps(2) }
    let parts: [String?] = [card.label, canvas.copy(for: card)?.resume.map(Words.timeLeft), card.quotedNote]
    return parts.compactMap(\.self).joined(separator: " · ").nonEmpty
  }

  private func draw(
    _ card: Card, _ columns: [TableColumn], isSelected: Bool, signs: Signs, on canvas: inout Canvas, in line: Rect
  ) {
    let theme = canvas.theme
    let marks = canvas.marks(of: card.item)
    if isSelected { canvas.selectionBar(x: line.x - 1, y: line.y, height: 1) }
    for (column, place) in zip(columns, places(of: columns, in: line)) {
      let text = column.text(of: card, marks: marks, today: canvas.today) ?? ""
      guard column == .name else {
        var style: Style = isSelected ? .plain : theme.muted
        if column == .ownRating { style = theme.warning }
        canvas.text(text, in: place, style, column.isNumber ? .trailing : .leading)
        continue
      }
      let owning: [String?] = [canvas.playSign(of: card)?.text, canvas.copySign(of: card)]
      let sign = owning.compactMap { $0.map { " " + $0 } }.joined() + signs.text(for: marks)
      let start: [Canvas.Span] = canvas.markSign(of: card)
      let name = text.truncated(to: place.width - sign.columns - canvas.width(of: start))
      let label: Canvas.Span = (remark(on: card, &canvas).map { "  " + $0 } ?? "", theme.muted)
      canvas.spans(
        start + [(name, isSelected ? theme.accent.adding(.bold) : .plain), (sign, theme.accent), label], in: place)
    }
  }
}
