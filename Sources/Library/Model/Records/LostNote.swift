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
}
