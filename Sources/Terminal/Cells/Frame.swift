import Platform

/// One screenful: cells, and the pictures and links that lie on them. Whatever is drawn later covers what was there.
package struct Frame: Sendable {
  struct Placement: Sendable {
    let picture: PreparedPicture
    /// Where the whole picture would lie, and the part of that inside its clip.
    let bounds: Rect
    let area: Rect
  }

  package let size: Size
  /// Where the cursor shows. Nil hides it.
  package var cursor: (x: Int, y: Int)?
  private(set) var cells: [Cell]
  private(set) var placements: [Placement] = []
  private(set) var links: [String] = []

  package init(size: Size) {
    self.size = Rect(size).size
    cells = .blank(self.size)
  }

  /// Writes one line of text and returns the x after it, even where it was clipped.
  @discardableResult
  package mutating func write(_ text: some StringProtocol, x: Int, y: Int, style: Style, clip: Rect) -> Int {
    write(string: text.description, x: x, y: y, style: style, clip: clip)
  }

  package mutating func fill(_ rect: Rect, with glyph: Unicode.Scalar = " ", style: Style) {
    var reader = GlyphReader()
    var cell = Cell(.space, style)
    if case .base(let base, columns: 1) = reader.read(glyph) { cell.glyph = Glyph(base) }
    replace(visible(rect)) { _, row in row.update(repeating: cell) }
  }

  package mutating func place(_ picture: PreparedPicture, x: Int, y: Int, clip: Rect) {
    let bounds = Rect(x: x, y: y, width: picture.cells.width, height: picture.cells.height)
    let area: Rect = visible(bounds).intersection(visible(clip))
    guard !area.isEmpty, !picture.blocks.isEmpty else { return }
    placements.append(Placement(picture: picture, bounds: bounds, area: area))
    let number = UInt32(placements.count)
    picture.blocks.withUnsafeBufferPointer { blocks in
      replace(area) { line, row in
        let start: Int = (line - y) * bounds.width + area.x - x
        _ = row.update(fromContentsOf: UnsafeBufferPointer(rebasing: blocks[start..<start + row.count]))
        for column in 0..<row.count { row[column].placement = number }
      }
    }
  }

  /// Makes the text already in `rect` a hyperlink.
  package mutating func link(_ url: String, over rect: Rect) {
    let area: Rect = visible(rect)
    guard !area.isEmpty, !url.isEmpty, url.utf8.count <= 2048, links.count < UInt16.max else { return }
    links.append(url)
    for y in area.y..<area.maxY {
      for index in y * size.width + area.x..<y * size.width + area.maxX where cells[index].placement == 0 {
        cells[index].link = UInt16(links.count)
      }
    }
  }

  /// The text of each row without its trailing spaces, with "▒" for each cell of a picture.
  package var lines: [String] {
    (0..<size.height).map { y in
      var row: ArraySlice<Cell> = cells[y * size.width..<(y + 1) * size.width]
      while let last = row.last, last.glyph == .space, last.placement == 0 { row.removeLast() }
      return row.map { $0.placement == 0 ? $0.glyph.text : "▒" }.joined()
    }
  }

  package func style(x: Int, y: Int) -> Style {
    guard Rect(size).contains(x: x, y: y) else { return .plain }
    return self[x, y].style
  }

  var visibleCursor: (x: Int, y: Int)? {
    guard let cursor, Rect(size).contains(x: cursor.x, y: cursor.y) else { return nil }
    return cursor
  }

  subscript(x: Int, y: Int) -> Cell { cells[y * size.width + x] }

  private mutating func write(string: String, x: Int, y: Int, style: Style, clip: Rect) -> Int {
    let end: Int = x.adding(saturating: string.columnCount)
    let limits: Rect = visible(clip)
    let left: Int = max(x, limits.x)
    let right: Int = min(end, limits.maxX)
    guard left < right, y >= limits.y, y < limits.maxY else { return end }
    replace(Rect(x: left, y: y, width: right - left, height: 1)) { _, row in
      row.update(repeating: Cell(.space, style))
      var reader = GlyphReader()
      var next: Int = x - left
      var last: Int?
      for scalar in string.unicodeScalars {
        switch reader.read(scalar) {
        case .nothing: break
        case .mark: if let last { row[last].glyph.add(mark: scalar) }
        case .base(let base, let columns):
          guard next + columns <= row.count else { return }
          if next >= 0 {
            row[next].glyph = Glyph(base)
            row[next].isWide = columns == 2
            last = next
            if columns == 2 { row[next + 1].glyph = .continuation }
          }
          next += columns
        }
      }
    }
    return end
  }

  /// Hands over each row of `area` to be overwritten, after blanking any wide character that its edges cut.
  private mutating func replace(_ area: Rect, _ body: (_ y: Int, _ row: UnsafeMutableBufferPointer<Cell>) -> Void) {
    guard !area.isEmpty else { return }
    let width: Int = size.width
    cells.withUnsafeMutableBufferPointer { cells in
      for y in area.y..<area.maxY {
        let start: Int = y * width + area.x
        let end: Int = y * width + area.maxX
        if cells[start].glyph == .continuation {
          cells[start - 1].glyph = .space
          cells[start - 1].isWide = false
        }
        if cells[end - 1].isWide { cells[end].glyph = .space }
        body(y, UnsafeMutableBufferPointer(rebasing: cells[start..<end]))
      }
    }
  }

  private func visible(_ rect: Rect) -> Rect {
    let left: Int = min(max(rect.x, 0), size.width)
    let top: Int = min(max(rect.y, 0), size.height)
    let right: Int = max(left, min(rect.x.adding(saturating: rect.width), size.width))
    let bottom: Int = max(top, min(rect.y.adding(saturating: rect.height), size.height))
    return Rect(x: left, y: top, width: right - left, height: bottom - top)
  }
}

extension Int {
  fileprivate func adding(saturating other: Int) -> Int {
    let sum: (partialValue: Int, overflow: Bool) = addingReportingOverflow(other)
    guard sum.overflow else { return sum.partialValue }
    return if other > 0 { .max } else { .min }
  }
}
