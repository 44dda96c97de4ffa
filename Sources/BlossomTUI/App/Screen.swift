import Catalog
import Terminal

/// One page of the app: a value that takes actions and replies, and draws itself. It does no I/O.
protocol Screen {
  /// What Enter, Play and Download act on.
  var pick: Pick? { get }
  /// Where what it shows came from, for the header.
  var shelves: [Shelf] { get }
  /// Whether printable keys type instead of acting.
  var isTyping: Bool { get }
  /// Whether it counts days, and so must be drawn again when the day changes while it shows.
  var changesAtMidnight: Bool { get }

  func jobs(_ context: Context) -> [Job]
  func hints(_ context: Context) -> [Hint]
  /// What a key means here: Enter on a button is that button's action.
  func action(for action: Action) -> Action
  func draw(on canvas: inout Canvas, _ context: Context)

  /// Its tab was chosen.
  mutating func arrive(_ context: inout Context)
  /// Is offered keys and pastes before the bindings are. True if it took this one.
  mutating func type(_ input: Input, _ context: inout Context) -> Bool
  /// True if it took the action. The app handles the rest.
  mutating func perform(_ action: Action, _ context: inout Context) -> Bool
  /// Selects what was clicked. True if that was selected already.
  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool
  /// Takes the choices made in a menu that it opened.
  mutating func choose(_ choices: [Int], _ context: inout Context)
  mutating func receive(_ reply: Reply, _ context: inout Context)
  /// Runs after every event while it shows: keeps the selection valid and in view, and asks for what is near.
  mutating func settle(_ context: inout Context)
}

extension Screen {
  var shelves: [Shelf] { [] }
  var isTyping: Bool { false }
  var changesAtMidnight: Bool { false }

  func jobs(_ context: Context) -> [Job] { shelves.compactMap(\.job) }
  func action(for action: Action) -> Action { action }

  mutating func arrive(_ context: inout Context) {}
  mutating func type(_ input: Input, _ context: inout Context) -> Bool { false }
  mutating func choose(_ choices: [Int], _ context: inout Context) {}
}

/// The selected item, and what else is known of it.
struct Pick {
  var item: Item
  var detail: Detail?
  /// The list that a video is in, so that playing can go on from it.
  var playlist: Pager?
}

/// A clickable place on a screen.
enum Spot: Equatable {
  case card(section: Int, index: Int)
  case field
  case scope(Kind)
}
