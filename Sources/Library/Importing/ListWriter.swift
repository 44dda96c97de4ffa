/// Writes a file's named lists once its titles are saved. What a list lacks goes at its end, in the file's order.
struct ListWriter {
  private struct Member {
    let title: RecordID
    let place: ImportedPlace
    let row: Int

    /// Those that the file gives no place come last, in the order of their rows.
    var order: (Int, Int) { (place.place ?? .max, row) }
  }

  /// By `ListName.key`.
  private var members: [String: [Member]] = [:]

  mutating func remember(_ places: [ImportedPlace], of title: RecordID, inRow row: Int) {
    // A tag comes again with each viewing that has it.
    for place in places.uniqued(by: { [$0.name, $0.note] }) {
      members[ListName.key(of: place.name), default: []].append(Member(title: title, place: place, row: row))
    }
  }

  func write(
    _ lists: [String: ImportedList], despite deletions: UsersDeletions, with recorder: ChangeRecorder,
    remarks: inout RowRemarks
  ) throws {
    for (key, given) in lists.sorted(by: { $0.key < $1.key }) {
      // A deleted list comes back only for a title that is new to it.
      if members[key] == nil && deletions.hasList(named: given.name) { continue }
      let list: RecordID = try write(given, with: recorder)
      let inOrder: [Member] = members[key, default: []].sorted { $0.order < $1.order }
      for member in inOrder {
        guard let kept = try put(member, on: list, with: recorder), let told = member.place.note, told != kept
        else { continue }
        remarks.noteDiffering(
          noteOf: try recorder.store.name(of: member.title), onList: given.name, wasDeleted: kept.isEmpty)
      }
    }
  }

  private func write(_ given: ImportedList, with recorder: ChangeRecorder) throws -> RecordID {
    if let list = try recorder.store.list(named: given.name) {
      try recorder.apply(list.edits { $0.description = $0.description ?? given.description })
      return list.id
    }
    var list: TitleList = try recorder.store.newList(named: given.name)
    list.description = given.description
    try recorder.apply([list.addition])
    return list.id
  }

  /// Returns the note that the entry had already, which stays.
  private func put(_ member: Member, on list: RecordID, with recorder: ChangeRecorder) throws -> String? {
    let present: [ListEntry] = try recorder.entry(holding: member.title).listEntries(on: list)
    if let first = present.first {
      if let kept = present.compactMap(\.note).first { return kept }
      try recorder.apply(first.edits { $0.note = member.place.note })
      return nil
    }
    var new = ListEntry(of: member.title, on: list)
    new.place = try recorder.store.endPlace(of: list)
    new.note = member.place.note
    try recorder.apply([new.addition])
    return nil
  }
}
