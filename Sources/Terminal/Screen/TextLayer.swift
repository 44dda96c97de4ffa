import Platform

/// The cells on the terminal. It hands ncurses only those that change.
struct TextLayer {
  private struct Change {
    let cell: Cell
    let x: Int
    let y: Int
  }

  /// Beyond this, ncurses saves more by erasing than it costs.
  private static let mostWrittenDirectly: Int = 300

  private(set) var cells: [Cell] = []
  private(set) var size: Size = .init(0, 0)
  private let curses: Curses
  private let pairBudget: Int
  private var links: [String] = []
  private var isCleared: Bool = false

  init(curses: Curses, pairBudget: Int) {
    self.curses = curses
    self.pairBudget = pairBudget
  }

  /// The next update clears the terminal first.
  mutating func reset(size: Size) {
    self.size = size
    links = []
    isCleared = true
    cells = .blank(size)
    curses.reset(size: size)
  }

  /// Has the terminal move lines sideways. It leaves out any with a wide character, which an edge might cut, or a link.
  mutating func shift(_ shift: RowShift, into output: inout Bytes) {
    guard curses.canShift else { return }
    let count: Int = abs(shift.distance)
    let blanks: Repeated<Cell> = repeatElement(.blank, count: count)
    var sequences: Bytes = []
    for y in shift.lines {
      let row: Range<Int> = y * size.width..<(y + 1) * size.width
      guard !cells[row].contains(where: { $0.isWide || $0.link != 0 }) else { continue }
      sequences.moveCursor(x: 0, y: y)
      if shift.distance < 0 {
        sequences.add("\u{1B}[\(count)P")
        cells.replaceSubrange(row, with: Array(cells[row].dropFirst(count)) + blanks)
      } else {
        sequences.add("\u{1B}[\(count)@")
        cells.replaceSubrange(row, with: Array(blanks) + cells[row].dropLast(count))
      }
      curses.noteShift(ofLine: y, by: shift.distance)
    }
    // The cells that come in take the current background.
    if !sequences.isEmpty { output.addAside(Bytes("\u{1B}[m".utf8) + sequences) }
  }

  /// `next` is the frame's cells as the picture layer left them.
  mutating func update(to next: [Cell], of frame: Frame, capabilities: Capabilities, into output: inout Bytes) {
    if curses.pairCount > max(pairBudget, 2 * cells.count) { recyclePairs(capabilities, into: &output) }
    let rows: [Int] = changedRows(from: cells, to: next)
    let changes: [Change] = changes(in: rows, from: cells, to: next, capabilities)
    var update: Bytes
    if frame.visibleCursor == nil && isSmallAndPlain(changes) {
      update = writeDirectly(changes, depth: capabilities.depth)
    } else {
      put(changes, depth: capabilities.depth)
      update = curses.update(cursor: frame.visibleCursor)
    }
    if isCleared && capabilities.pictures.kind == .kitty {
      // Erasing all of the screen would free the pictures that kitty holds. Erasing from its top does not.
      update.replace("\u{1B}[2J".utf8, with: "\u{1B}[J".utf8, maxReplacements: 1)
    }
    isCleared = false
    if capabilities.pictures.kind == .blocks {
      output += update
    } else {
      output += Self.skippingReservedCells(update)
    }
    if !frame.links.isEmpty || !links.isEmpty {
      let linkRows: [Int] = if frame.links == links { rows } else { Array(0..<size.height) }
      output.addAside(linkRuns(in: linkRows, next, frame.links, capabilities))
    }
    cells = next
    links = frame.links
  }

  private func changedRows(from old: [Cell], to next: [Cell]) -> [Int] {
    (0..<size.height).filter { next.differs(from: old, in: $0 * size.width..<($0 + 1) * size.width) }
  }

  private func changes(in rows: [Int], from old: [Cell], to next: [Cell], _ capabilities: Capabilities) -> [Change] {
    let width: Int = size.width
    let isUTF8: Bool = capabilities.isUTF8
    var changes: [Change] = []
    for y in rows {
      for index in y * width..<(y + 1) * width where !next[index].looksLike(old[index]) {
        var cell: Cell = next[index].erasingCheaply(old[index])
        // Without their colours, a picture's blocks are noise.
        if capabilities.depth == .none && cell.placement != 0 { cell.glyph = .space }
        if capabilities.avoidsBlocks && cell.placement != 0, let mean = Blocks.meanColor(of: cell) {
          cell = Cell(.space, Style(on: Color(mean)))
        }
        if !isUTF8 { cell = cell.inASCII }
        changes.append(Change(cell: cell, x: index - y * width, y: y))
      }
    }
    return changes
  }

  private func put(_ changes: [Change], depth: ColorDepth) {
    for change in changes where change.cell.glyph != .continuation {
      curses.put(change.cell, x: change.x, y: change.y, depth: depth)
    }
  }

  /// As when the selection moves. Wide characters, pictures and the last column need all that ncurses knows.
  private func isSmallAndPlain(_ changes: [Change]) -> Bool {
    guard !isCleared, curses.speaksANSI, changes.count <= Self.mostWrittenDirectly else { return false }
    return changes.allSatisfy { change in
      let old: Cell = cells[change.y * size.width + change.x]
      return change.cell.isPlainText && old.isPlainText && change.x < size.width - 1
    }
  }

  /// For a few scattered cells, ncurses spends far longer on choosing each move than the rest of the key takes.
  private func writeDirectly(_ changes: [Change], depth: ColorDepth) -> Bytes {
    var sequences: Bytes = []
    var last: Change?
    for change in changes {
      let cell: Cell = change.cell
      if let last, last.y == change.y {
        sequences.moveCursor(right: change.x - last.x - 1)
      } else {
        sequences.moveCursor(x: change.x, y: change.y)
      }
      if cell.style != last?.cell.style { sequences.setStyle(of: cell, at: depth) }
      UTF8.encode(cell.glyph.base) { sequences.append($0) }
      last = change
    }
    put(changes, depth: depth)
    for change in changes { curses.noteShown(x: change.x, y: change.y) }
    var update: Bytes = []
    update.addAside(sequences)
    return update
  }

  /// Freeing the pairs makes ncurses repaint. The terminal already shows all that, so the repaint is thrown away.
  private func recyclePairs(_ capabilities: Capabilities, into output: inout Bytes) {
    curses.reset(size: size)
    put(changes(in: Array(0..<size.height), from: .blank(size), to: cells, capabilities), depth: capabilities.depth)
    _ = curses.update(cursor: (0, 0))
    output.moveCursor(x: 0, y: 0)
  }

  /// Writes linked text again inside OSC 8, and text that lost its link again without.
  private func linkRuns(in rows: [Int], _ next: [Cell], _ urls: [String], _ capabilities: Capabilities) -> Bytes {
    var output: Bytes = []
    var last: (index: Int, cell: Cell)?
    for y in rows {
      for index in y * size.width..<(y + 1) * size.width where next[index].link != 0 || cells[index].link != 0 {
        let cell: Cell = if capabilities.isUTF8 { next[index] } else { next[index].inASCII }
        guard cell.glyph != .reserved, cell.glyph != .continuation else { continue }
        if last?.index != index || index % size.width == 0 { output.moveCursor(x: index % size.width, y: y) }
        if last?.cell.link != cell.link { Self.addLink(urls[safe: Int(cell.link) - 1] ?? "", to: &output) }
        if last?.cell.style != cell.style { output.setStyle(of: cell, at: capabilities.depth) }
        output.add(cell.glyph.text)
        last = (index + cell.columns, cell)
      }
    }
    if last != nil { Self.addLink("", to: &output) }
    return output
  }

  private static func addLink(_ url: String, to output: inout Bytes) {
    output.add("\u{1B}]8;;")
    for byte in url.utf8 {
      switch byte {
      case 0x21..<0x7F: output.append(byte)
      case ..<0x10: output.add("%0" + String(byte, radix: 16))
      default: output.add("%" + String(byte, radix: 16))
      }
    }
    output.add("\u{1B}\\")
  }

  /// Turns each run of the reserved character into a cursor move, so that ncurses never writes on a picture.
  private static func skippingReservedCells(_ update: Bytes) -> Bytes {
    guard update.contains(0xEE) else { return update }
    var output: Bytes = []
    var rest: ArraySlice<UInt8> = update[...]
    // In UTF-8 this byte starts only private-use characters, of which the reserved one is the only one drawn.
    while let start = rest.firstIndex(of: 0xEE) {
      output += rest[..<start]
      var count: Int = 0
      rest = rest[start...]
      while rest.first == 0xEE {
        rest = rest.dropFirst(3)
        count += 1
      }
      output.add("\u{1B}[\(count)C")
    }
    return output + rest
  }
}

extension Cell {
  /// One column wide on every terminal.
  fileprivate var isPlainText: Bool {
    guard placement == 0, !isWide, glyph.value(at: 1) == 0 else { return false }
    let base: UInt32 = glyph.value(at: 0)
    return (0x20..<0x7F).contains(base) || base > 0x7F && glyph != .reserved && Curses.columns(of: base) == 1
  }

  /// A space shows no ink, so one that erases a border keeps the border's. Moving it then needs no change of colour.
  fileprivate func erasingCheaply(_ old: Cell) -> Cell {
    guard glyph == .space, attributes.isEmpty, background == old.background, old.placement == 0,
      (0x2500...0x259F).contains(old.glyph.value(at: 0)), old.attributes.isDisjoint(with: [.underline, .reverse])
    else { return self }
    return Cell(.space, old.style)
  }
}
