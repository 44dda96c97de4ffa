package enum Key: Hashable, Sendable {
  case character(Character)
  /// Control with a lower-case letter. Those that are keys of their own (Tab, Enter, Backspace) arrive as those.
  case control(Character)
  case alt(Character)
  case up, down, left, right, pageUp, pageDown, home, end
  case enter, escape, backspace, delete, tab, backTab
  case function(Int)
}

/// What the user did.
package enum Input: Equatable, Sendable {
  case key(Key)
  case paste(String)
  /// The left button went down on this cell.
  case click(x: Int, y: Int)
  /// One notch of the wheel over this cell, named by the arrow key that points the same way.
  case wheel(Key, x: Int, y: Int)
}
