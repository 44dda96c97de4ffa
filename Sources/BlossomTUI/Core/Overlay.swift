import Terminal

/// A panel over the screen that takes every key until it closes. Esc always closes it.
protocol Overlay {
  var hints: [Hint] { get }

  /// Whether printable keys type instead of acting.
  var isTyping: Bool { get }

  func coversFooter(_ context: Context) -> Bool
  func draw(on canvas: inout Canvas, _ context: Context)

  /// It is being closed without having finished.
  func cancel(_ context: inout Context)

  /// Takes what the editor left of its note.
  mutating func take(_ edit: NoteEdit)
  /// Is offered keys and pastes before the bindings are. Nil if it leaves this one to them.
  mutating func type(_ input: Input, _ context: inout Context) -> OverlayOutcome?
  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome
}

enum OverlayOutcome {
  case stay, close
  /// Closes, and then does what the action's key does.
  case perform(Action)
  /// Stays open, and changes the screen beneath.
  case update((inout any Screen, inout Context) -> Void)
  /// Closes, and then changes the screen beneath.
  case finish((inout any Screen, inout Context) -> Void)
}

extension Overlay {
  var isTyping: Bool { false }

  func coversFooter(_ context: Context) -> Bool { false }

  func cancel(_ context: inout Context) {}

  mutating func take(_ edit: NoteEdit) {}
  mutating func type(_ input: Input, _ context: inout Context) -> OverlayOutcome? { nil }
  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome { .stay }
}
