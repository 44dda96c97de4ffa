import Catalog
import Library
import Platform

/// The note on one entry of a list, as far as the user has typed it.
struct ListNote {
  let list: String
  let item: Item
  let stored: String
  var field: NoteField
  /// Whether it has been handed in.
  var isSubmitted: Bool = false

  init(list: String, item: Item, stored: String) {
    self.list = list
    self.item = item
    self.stored = stored
    field = NoteField(stored)
  }

  var name: String { "\(item.name.singleLine) in \(list)" }
  var change: Change { .list(list, .note(item, field.text)) }

  /// Whether closing it would lose something that the user wrote.
  var isNew: Bool { !field.text.trimmed.isEmpty && field.text != stored }
}
