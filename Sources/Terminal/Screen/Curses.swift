import CNcurses
import Platform

/// ncurses, writing to memory instead of the terminal, so that it never blocks and never touches the terminal's modes.
final class Curses {
  /// Whether the terminal can insert and delete characters.
  let canShift: Bool
  /// Whether it takes the usual sequences for moving the cursor, and has every attribute.
  let speaksANSI: Bool
  private let file: MemoryFile
  private let screen: OpaquePointer
  private var pairs: [UInt64: Int32] = [:]

  /// Needs the locale that `ProcessSetup` sets. It sets a variable for a moment, so no other thread may read any.
  init(_ terminfo: Terminfo, erases: Bool) throws(TerminalError) {
    do { file = try MemoryFile() } catch { throw .system(error) }
    guard let entry = terminfo.entry(name: "blossom", erases: erases).variableValue else { throw .cursesFailed }
    use_env(false)
    let screen: OpaquePointer? = Environment.withVariable("TERMINFO", setTo: entry) {
      [file] in newterm("blossom", file.stream, file.stream)
    }
    guard let screen else { throw .cursesFailed }
    self.screen = screen
    canShift = terminfo.canShift
    speaksANSI = terminfo.speaksANSI
    start_color()
    use_default_colors()
    typeahead(-1)
    // Until it has been left and resumed once, ncurses makes a system call for every cursor move.
    endwin()
    doupdate()
    _ = file.take()
  }

  var pairCount: Int { pairs.count }

  /// Starts from a blank screen, with every colour pair free again.
  func reset(size: Size) {
    set_term(screen)
    resize_term(Int32(size.height), Int32(size.width))
    // After the resize, so that every line counts as changed and none keeps what ncurses remembered of it.
    werase(blossom_window())
    if !pairs.isEmpty { reset_color_pairs() }
    pairs.removeAll(keepingCapacity: true)
    clearok(blossom_window(), true)
  }

  func put(_ cell: Cell, x: Int, y: Int, depth: ColorDepth) {
    let pair: Int32 = pair(
      Palette.number(of: cell.foreground, at: depth), Palette.number(of: cell.background, at: depth))
    func put(_ glyph: Glyph, x: Int) {
      blossom_put(
        Int32(x), Int32(y), glyph.value(at: 0), glyph.value(at: 1), glyph.value(at: 2),
        Int32(cell.attributes.rawValue), pair)
    }
    let base: UInt32 = cell.glyph.value(at: 0)
    if base < 0x7F || blossom_columns(base) == cell.columns { return put(cell.glyph, x: x) }
    // The C library knows another version of Unicode, and ncurses would lose count of the columns.
    put(Glyph("?"), x: x)
    if cell.isWide { put(.space, x: x + 1) }
  }

  /// The cell that was put there has been written behind ncurses's back.
  func noteShown(x: Int, y: Int) { blossom_note_shown(Int32(x), Int32(y)) }

  static func columns(of character: UInt32) -> Int { Int(blossom_columns(character)) }

  /// The terminal has moved a line sideways, behind ncurses's back.
  func noteShift(ofLine y: Int, by distance: Int) { blossom_shift(Int32(y), Int32(distance)) }

  /// The bytes that bring the terminal up to date. Without `cursor`, it stays wherever drawing ends.
  func update(cursor: (x: Int, y: Int)?) -> Bytes {
    leaveok(blossom_window(), cursor == nil)
    if let cursor { wmove(blossom_window(), Int32(cursor.y), Int32(cursor.x)) }
    wrefresh(blossom_window())
    return file.take()
  }

  private func pair(_ foreground: Int32, _ background: Int32) -> Int32 {
    if foreground < 0 && background < 0 { return 0 }
    let key = UInt64(UInt32(bitPattern: foreground)) << 32 | UInt64(UInt32(bitPattern: background))
    if let pair = pairs[key] { return pair }
    let pair = Int32(pairs.count + 1)
    init_extended_pair(pair, foreground, background)
    pairs[key] = pair
    return pair
  }
}
