/// A property of a record, and the column that holds it.
struct Field<Owner>: Sendable {
  let column: String
  let read: @Sendable (Owner) -> StoredValue
  /// Leaves the property as it is if this version cannot read the value.
  let write: @Sendable (StoredValue, inout Owner) -> Void
  /// Whether the property can hold the value just as it is.
  let holds: @Sendable (StoredValue) -> Bool

  init<Value: Storable>(_ column: String, _ property: any WritableKeyPath<Owner, Value> & Sendable) {
    self.column = column
    read = { $0[keyPath: property].stored }
    write = { stored, owner in
      if let value = Value(stored: stored) { owner[keyPath: property] = value }
    }
    holds = { Value(stored: $0)?.stored == $0 }
  }
}
