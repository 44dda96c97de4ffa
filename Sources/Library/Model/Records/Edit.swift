/// The smallest step of a change.
enum Edit: Equatable, Sendable {
  /// Makes a record with these fields. One that is there already, deleted or not, takes them.
  case add(RecordAddress, [StoredValue])
  case set(FieldEdit)
  /// As `set`, for what a file says anew. In a sync it loses to any edit of the user's.
  case correct(FieldEdit)
  /// Gives a field a new time, as if it had just been set. In a sync, a value that a record was only created with loses
  /// to any edit, and a confirmed one does not.
  case confirm(RecordAddress, column: String)

  var asCorrection: Edit {
    guard case .set(let field) = self else { return self }
    return .correct(field)
  }
}

/// A new value for one field of one record. The inverse of any edit is a list of these.
struct FieldEdit: Equatable, Sendable {
  /// A deleted record stays in its table with this mark, so that the deletion can be undone, and can travel.
  static let deletedColumn: String = "deleted"

  let address: RecordAddress
  let column: String
  let value: StoredValue

  static func deleting(_ address: RecordAddress) -> FieldEdit {
    FieldEdit(address: address, column: deletedColumn, value: true.stored)
  }
}

extension Record {
  var addition: Edit { .add(address, storedFields) }

  var storedFields: [StoredValue] { Self.fields.map { $0.read(self) } }

  var deletion: Edit { .set(.deleting(address)) }

  /// As `edits`, for what a file says anew.
  func corrections(_ change: (inout Self) -> Void) -> [Edit] { edits(change).map(\.asCorrection) }

  /// Edits for the fields that `change` alters, and no others.
  func edits(_ change: (inout Self) -> Void) -> [Edit] {
    var changed = self
    change(&changed)
    guard changed != self else { return [] }
    return Self.fields.filter { $0.read(changed) != $0.read(self) }.map {
      .set(FieldEdit(address: address, column: $0.column, value: $0.read(changed)))
    }
  }
}
