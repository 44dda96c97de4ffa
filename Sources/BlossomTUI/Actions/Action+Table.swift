import Library
import Settings
import Terminal

extension Action {
  static let layout: Action = .init(
    "layout", "posters or a table", keys: ["t"], otherwise: { _, _ in Words.onlyInAGrid })
  static let reverse: Action = .init(
    "reverse", "reverse the order", keys: ["~"], otherwise: { _, _ in Words.onlyInAGrid })
}

extension Hint {
  static func layout(_ context: Context) -> Hint { Hint(.layout, context.showsTable ? "posters" : "table") }
}

extension Sorting {
  /// What a click on a column's heading gives: its order, or if that is the order already, its reverse.
  init(_ order: Filter.Order, after current: Sorting?) {
    self.init(order, isReversed: current == Sorting(order))
  }

  var reversed: Sorting { Sorting(order, isReversed: !isReversed) }
}

extension Words {
  static let onlyInAGrid: String = "That works in Downloads, in Search and on a person's page"
}
