import Catalog
import Settings
import Terminal

/// One page of the app: a value that takes actions and answers, and draws itself. It does no I/O.
protocol Screen: Subscriber {
  typealias Handler = (inout Self, inout Context) -> Void

  /// What Enter, Play and Download act on.
  var pick: Pick? { get }
  /// Whose titles it shows, for the header and the status line.
  var provenance: [Provenance] { get }
  /// Whether printable keys type instead of acting.
  var isTyping: Bool { get }
  /// Whether it counts days, and so must be drawn again when the day changes while it shows.
  var changesAtMidnight: Bool { get }
  /// Whether titles may be deleted here, and on the pages opened from here.
  var allowsDeleting: Bool { get }
  /// What its marks belong to. Nil while the focus is on something that is no card, such as a button. Marks then wait
  /// unseen, and no key acts on them.
  var markScope: MarkScope? { get }
  /// The row or grid that has the focus.
  var focusedList: (any CardList)? { get }
  /// The cards that marking all would mark.
  var allCards: AllCards? { get }
  /// The selected episode, if the user has not seen it.
  var unseenEpisode: Episode? { get }

  /// What the footer may offer. Actions that do not apply to the selection are left out for it.
  func hints(_ context: Context) -> [Hint]
  /// What to press to try again after a failure, in words.
  func retryKey(_ context: Context) -> String
  /// What a key means here: Enter on a button is that button's action.
  func action(for action: Action) -> Action
  /// How it carries out an action just now. Nil leaves the action to do what it does everywhere.
  func handler(for action: Action) -> Handler?
  func draw(on canvas: inout Canvas, _ context: Context)

  /// Its tab was chosen.
  mutating func arrive(_ context: inout Context)
  /// Is offered keys and pastes before the bindings are. True if it took this one.
  mutating func type(_ input: Input, _ context: inout Context) -> Bool
  /// Selects what was clicked. True if that was selected already.
  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool
  /// Runs after every event while it shows: keeps the selection valid and in view, and asks for what is near.
  mutating func settle(_ context: inout Context)
}

extension Screen {
  var pick: Pick? { nil }
  var provenance: [Provenance] { [] }
  var isTyping: Bool { false }
  var changesAtMidnight: Bool { false }
  var allowsDeleting: Bool { false }
  var markScope: MarkScope? { nil }
  var focusedList: (any CardList)? { nil }
  var allCards: AllCards? { focusedList?.allCards }
  var unseenEpisode: Episode? { nil }

  func action(for action: Action) -> Action { action }

  /// In a field, the key itself would only type.
  func retryKey(_ context: Context) -> String {
    isTyping ? Words.afterField(key: context.keys[.refresh]) : context.keys[.refresh]
  }

  mutating func arrive(_ context: inout Context) {}
  mutating func type(_ input: Input, _ context: inout Context) -> Bool { false }

  func handles(_ action: Action) -> Bool { handler(for: action) != nil }

  /// False if it has no handler for the action.
  @discardableResult
  mutating func perform(_ action: Action, _ context: inout Context) -> Bool {
    guard let handler = handler(for: action) else { return false }
    handler(&self, &context)
    return true
  }
}
