import CSQLite
import Platform

/// What can take the place of a `?` in a statement.
protocol SQLValue {
  func bind(to statement: OpaquePointer, at index: Int32) -> Int32
}

extension Int: SQLValue {
  func bind(to statement: OpaquePointer, at index: Int32) -> Int32 { sqlite3_bind_int64(statement, index, Int64(self)) }
}

extension Bool: SQLValue {
  func bind(to statement: OpaquePointer, at index: Int32) -> Int32 { (self ? 1 : 0).bind(to: statement, at: index) }
}

/// Whole seconds since 1970.
extension Date: SQLValue {
  func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    stored.bind(to: statement, at: index)
  }
}

extension String: SQLValue {
  func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    withCString { sqlite3_bind_text(statement, index, $0, Int32(clamping: utf8.count), blossom_sqlite_transient()) }
  }
}

extension Bytes: SQLValue {
  func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    sqlite3_bind_blob(statement, index, self, Int32(clamping: count), blossom_sqlite_transient())
  }
}

extension StoredValue: SQLValue {
  func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    switch self {
    case .null: sqlite3_bind_null(statement, index)
    case .integer(let number): number.bind(to: statement, at: index)
    case .text(let text): text.bind(to: statement, at: index)
    }
  }
}

extension Database {
  /// One row of a result, valid only inside the closure that receives it.
  struct Row {
    let statement: OpaquePointer

    func integer(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }

    func optionalInteger(_ column: Int32) -> Int? { isNull(column) ? nil : integer(column) }

    func isNull(_ column: Int32) -> Bool { sqlite3_column_type(statement, column) == SQLITE_NULL }

    func value(_ column: Int32) -> StoredValue {
      switch sqlite3_column_type(statement, column) {
      case SQLITE_NULL: .null
      case SQLITE_INTEGER: .integer(integer(column))
      default: .text(text(column))
      }
    }

    func recordID(_ column: Int32) -> RecordID { RecordID(integer(column)) }

    func flag(_ column: Int32) -> Bool { integer(column) != 0 }

    func date(_ column: Int32) -> Date { Date(timeIntervalSince1970: Double(integer(column))) }

    /// Empty for null.
    func text(_ column: Int32) -> String { String(decoding: contents(column), as: UTF8.self) }

    func bytes(_ column: Int32) -> Bytes { Bytes(contents(column)) }

    func contents(_ column: Int32) -> UnsafeRawBufferPointer {
      let start: UnsafeRawPointer? = sqlite3_column_blob(statement, column)
      return UnsafeRawBufferPointer(
        start: start, count: start == nil ? 0 : Int(sqlite3_column_bytes(statement, column)))
    }
  }
}
