import Catalog
import Platform

/// A note that a sync replaced or deleted, for a change that was made without knowing of it.
struct LostNote: Record {
  static let fields: [Field<LostNote>] = [Field("note", \.note)]
  static let table: RecordTable = .init("lost_notes", of: LostNote.self, isUnderTitle: true)

  var header: RecordHeader
  var note: String = ""

  init(header: RecordHeader) { self.header = header }
}

extension LostNote {
  /// Each library that notices the loss makes the same record.
  init(_ note: String, of title: RecordID) {
    self.init(header: RecordHeader(id: RecordID(for: "lost note \(title.number) \(note)"), title: title))
    self.note = note
  }

  var lost: Date { Store.moment(ofClock: header.created) }
}

/// Every note that a sync has replaced, the latest first. Those of deleted titles are among them.
package struct LostNotesQuery: LibraryQuery {
  package struct Found: Equatable, Sendable {
    package let title: String
    package let day: Day
    package let note: String
  }

  package init() {}

  package var answerWithoutStore: [Found] { [] }

  package func read(from store: Store) throws -> [Found] {
    let notes: [LostNote] = try store.database.all(
      LostNote.table.selectSQL + " ORDER BY created DESC", read: LostNote.init)
    return try notes.map {
      Found(title: try store.name(of: $0.header.title), day: Day(localAt: $0.lost), note: $0.note)
    }
  }
}

extension Store {
  /// With its year, and even if it is deleted.
  func name(of title: RecordID) throws -> String {
    let names: [String] = try database.all("SELECT name, year FROM titles WHERE id = ?", title.number) { row in
      row.text(0).singleLine + (row.optionalInteger(1).map { " (\($0))" } ?? "")
    }
    return names.first ?? "A title that has not arrived yet"
  }
}
