import Platform

/// Turns frames into the bytes that change the terminal from one to the next.
///
/// Text always goes. Pictures go as far as the allowance reaches, and the rest show their tint, then blocks, until a
/// later call has room for them.
struct FrameRenderer {
  struct Allowance {
    /// What pictures may cost in this update.
    var bytes: Int
    /// What one picture may cost if it goes alone.
    var bytesAlone: Int = 0
  }

  /// About what one cell of blocks costs in 24-bit colour.
  private static let blockCost: Int = 36

  /// Whether the last update left pictures unsent.
  private(set) var isBehind: Bool = false
  private var text: TextLayer
  private var capabilities: Capabilities
  private var adapter: (any PictureAdapter)?
  private var drawn: [Patch] = []
  private var placements: [Frame.Placement] = []
  private var mustClear: Bool = true
  private var showsCursor: Bool = false

  init(curses: Curses, capabilities: Capabilities, pairBudget: Int = 40_000) {
    text = TextLayer(curses: curses, pairBudget: pairBudget)
    self.capabilities = capabilities
    adapter = capabilities.pictureAdapter
  }

  var uploadCount: Int { adapter?.uploadCount ?? 0 }
  var pictureCheck: Bytes { adapter?.check ?? [] }

  mutating func adopt(_ new: Capabilities) -> Bytes {
    let old: Capabilities = capabilities
    capabilities = new
    if new.depth != old.depth { mustClear = true }
    guard new.pictures != old.pictures || new.isInTmux != old.isInTmux else { return [] }
    if !drawn.isEmpty || new.avoidsBlocks { mustClear = true }
    defer { adapter = new.pictureAdapter }
    return forgetPictures()
  }

  /// The next update starts from a cleared screen.
  mutating func startAfresh() { mustClear = true }

  /// Frees the terminal's pictures. The next update starts from a cleared screen.
  mutating func invalidate() -> Bytes {
    mustClear = true
    return setCursor(visible: false) + forgetPictures()
  }

  mutating func update(to frame: Frame, allowance: Allowance) -> Bytes {
    guard !Rect(frame.size).isEmpty else { return [] }
    var output: Bytes = []
    clearOrShift(for: frame, into: &output)
    let wanted: [Patch] = adapter?.patches(in: frame) ?? []
    erasePatches(keeping: wanted, into: &output)
    var cells: [Cell] = frame.cells
    let sending: [Patch] = ration(wanted, of: frame, in: &cells, allowance: allowance)
    text.update(to: cells, of: frame, capabilities: capabilities, into: &output)
    var pictures: Bytes = []
    for patch in sending { adapter?.draw(patch, into: &pictures) }
    drawn += sending
    output.addAside(pictures)
    // A small update arrives in one piece anyway, and cannot tear.
    if output.count >= 1024 || !pictures.isEmpty {
      // xterm's cursor leaves a hole in any picture that it rests on.
      output = Bytes("\u{1B}[?2026h".utf8) + setCursor(visible: false) + output + Bytes("\u{1B}[?2026l".utf8)
    }
    output += setCursor(visible: frame.visibleCursor != nil)
    return output
  }

  private mutating func clearOrShift(for frame: Frame, into output: inout Bytes) {
    if mustClear || frame.size != text.size {
      for patch in drawn { adapter?.erase(patch, into: &output) }
      drawn = []
      text.reset(size: frame.size)
      mustClear = false
    } else if capabilities.pictures.kind == .blocks {
      for shift in RowShift.all(from: placements, to: frame) { text.shift(shift, into: &output) }
    }
    placements = frame.placements
  }

  private mutating func erasePatches(keeping wanted: [Patch], into output: inout Bytes) {
    var erasures: Bytes = []
    for patch in drawn where !wanted.contains(patch) { adapter?.erase(patch, into: &erasures) }
    drawn.removeAll { !wanted.contains($0) }
    output.addAside(erasures)
  }

  /// Returns the patches that the allowance has room for. In `cells`, it reserves their places, and tints the blocks
  /// that must wait.
  private mutating func ration(_ wanted: [Patch], of frame: Frame, in cells: inout [Cell], allowance: Allowance)
    -> [Patch]
  {
    var room: Int = allowance.bytes
    var waiting: [Patch] = wanted.filter { !drawn.contains($0) }
    let allFit: Bool = waiting.reduce(0) { $0 + cost(of: $1) } <= room
    var sending: [Patch] = waiting.filter { allFit || cost(of: $0) < $0.area.cellCount * Self.blockCost }
    waiting.removeAll(where: sending.contains)
    room -= sending.reduce(0) { $0 + cost(of: $1) }
    reserve(drawn + sending, in: &cells)
    let blocksAreWhole: Bool = rationBlocks(of: frame, in: &cells, room: &room)
    for patch in waiting where blocksAreWhole {
      let goesAlone: Bool = room == allowance.bytes
      let limit: Int = if goesAlone { max(room, allowance.bytesAlone) } else { room }
      guard cost(of: patch) <= limit else { continue }
      room -= cost(of: patch)
      reserve([patch], in: &cells)
      sending.append(patch)
    }
    isBehind = !blocksAreWhole || drawn.count + sending.count < wanted.count
    return sending
  }

  private mutating func setCursor(visible: Bool) -> Bytes {
    guard visible != showsCursor else { return [] }
    showsCursor = visible
    let sequence: String = if visible { "\u{1B}[?25h" } else { "\u{1B}[?25l" }
    return Bytes(sequence.utf8)
  }

  private func cost(of patch: Patch) -> Int { adapter?.cost(of: patch) ?? 0 }

  private mutating func forgetPictures() -> Bytes {
    var output: Bytes = []
    adapter?.forget(into: &output)
    drawn = []
    return output
  }

  private func reserve(_ patches: [Patch], in cells: inout [Cell]) {
    let reserved = Cell(.reserved, .plain)
    for area in patches.map(\.area) {
      for y in area.y..<area.maxY {
        cells.withUnsafeMutableBufferPointer {
          $0.baseAddress?.advanced(by: y * text.size.width + area.x).update(repeating: reserved, count: area.width)
        }
      }
    }
  }

  /// Keeps the changed rows of block pictures while there is room, and tints the rest. True if none was tinted.
  private func rationBlocks(of frame: Frame, in cells: inout [Cell], room: inout Int) -> Bool {
    let shown: [Cell] = text.cells
    var isWhole: Bool = true
    for (placement, number) in zip(frame.placements, UInt32(1)...) {
      for y in placement.area.y..<placement.area.maxY {
        let row: Range<Int> = y * frame.size.width + placement.area.x..<y * frame.size.width + placement.area.maxX
        guard cells.differs(from: shown, in: row) else { continue }
        let changes: Int = row.count { cells[$0].placement == number && !cells[$0].looksLike(shown[$0]) }
        if room > 0 || changes == 0 {
          room -= changes * Self.blockCost
        } else {
          isWhole = false
          let tinted = Cell(.space, Style(on: Color(placement.picture.tint)))
          for index in row where cells[index].placement == number { cells[index] = tinted }
        }
      }
    }
    return isWhole
  }
}
