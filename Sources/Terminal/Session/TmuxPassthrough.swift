import Platform

extension Bytes {
  /// Adds sequences for the terminal beyond tmux. tmux passes on what is wrapped in its own, with each Esc doubled.
  ///
  /// `data` goes between `start` and `end`. It must hold no Esc, so that a large picture is copied without a search.
  mutating func addThroughTmux(_ start: String, data: ArraySlice<UInt8> = [], end: String = "") {
    add("\u{1B}Ptmux;")
    addDoublingEscapes(start)
    append(contentsOf: data)
    addDoublingEscapes(end)
    add("\u{1B}\\")
  }

  private mutating func addDoublingEscapes(_ text: String) {
    for byte in text.utf8 {
      if byte == 0x1B { append(byte) }
      append(byte)
    }
  }
}
