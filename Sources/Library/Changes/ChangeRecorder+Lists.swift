import Catalog
import Platform

/// The changes to named lists.
extension ChangeRecorder {
  func make(_ change: ListChange, toListNamed name: String) throws -> Receipt {
    switch change {
    case .toggle(let items): try toggle(items, onListNamed: name)
    case .takeOff(let items): try takeOff(items, list: existingList(named: name))
    case .move(let item, let move): try make(move, of: item, in: existingList(named: name))
    case .note(let item, let note): try write(note, on: item, in: existingList(named: name))
    case .rename(let new): try rename(existingList(named: name), to: new)
    case .delete: try delete(existingList(named: name))
    }
  }

  /// Saves the items and makes the list if need be.
  func put(_ items: [Item], onListNamed name: String) throws -> Receipt {
    let found: TitleList? = try store.list(named: name)
    let renamed: TitleList? = if found == nil { try store.list(goingBy: name) } else { nil }
    let list: TitleList = try found ?? store.newList(named: ListName.checked(name))
    if found == nil { try apply([list.addition]) }
    var added: [Item] = []
    for item in items {
      let title: RecordID = try title(for: item)
      guard try store.entry(holding: title)?.listEntries(on: list.id).isEmpty == true else { continue }
      var place = ListEntry(of: title, on: list.id)
      place.place = try store.endPlace(of: list.id)
      try apply([place.addition])
      added.append(item)
    }
    guard !added.isEmpty else { return try finish("\(items.subjectAndVerb) already on \(list.name)") }
    guard found == nil else { return try finish("Added \(added.subject) to \(list.name)") }
    let remark: String = renamed.map { ". The list that had that name is now \($0.name)" } ?? ""
    return try finish("Added \(added.subject) to the new list \(list.name)\(remark)")
  }

  private func existingList(named name: String) throws -> TitleList {
    guard let list = try store.list(named: name) else {
      throw Refusal.noList(name, among: try store.namedLists().map(\.name))
    }
    return list
  }

  private func toggle(_ items: [Item], onListNamed name: String) throws -> Receipt {
    guard let list = try store.list(named: name),
      try items.allSatisfy({ try store.entry(recognising: $0)?.listEntries(on: list.id).isEmpty == false })
    else { return try put(items, onListNamed: name) }
    return try takeOff(items, list: list)
  }

  private func takeOff(_ items: [Item], list: TitleList) throws -> Receipt {
    let taken: [ListEntry] = try items.flatMap { try places(of: $0, on: list) }
    try apply(taken.map(\.deletion))
    return try finish("Took \(items.subject) off \(list.name)\(taken.lostNotes)")
  }

  private func make(_ move: ListMove, of item: Item, in list: TitleList) throws -> Receipt {
    _ = try places(of: item, on: list)
    let order: [(lead: RecordID, place: Int)] = try store.members(of: list.id)
    let lead: RecordID? = try store.lead(recognising: item)
    guard let index = order.firstIndex(where: { $0.lead == lead }) else { throw StoreError.Reason.damaged }
    let target: Int = move.target(from: index, among: order.count)
    guard target != index else {
      let end: String = if move == .earlier || move == .toTop { "first" } else { "last" }
      return try finish("\(item.name.singleLine) is already \(end) in \(list.name)")
    }
    for (member, number) in zip(order, move.places(order.map(\.place), moving: index)) where member.place != number {
      try apply(entry(holding: member.lead).listEntries(on: list.id).flatMap { $0.edits { $0.place = number } })
    }
    return try finish("Moved \(item.name.singleLine) to place \(target + 1) in \(list.name)")
  }

  private func write(_ typed: String, on item: Item, in list: TitleList) throws -> Receipt {
    let note: String = typed.trimmed
    guard note.count <= ViewingDetails.noteLimit else { throw Refusal.noteTooLong }
    let places: [ListEntry] = try places(of: item, on: list)
    let subject = "note on \(item.name.singleLine) in \(list.name)"
    let changed: [ListEntry] = places.filter { $0.note ?? "" != note }
    guard !changed.isEmpty else { return try finish("Nothing was changed in the \(subject)") }
    try apply(changed.flatMap { $0.edits { $0.note = note } })
    if note.isEmpty { return try finish("Deleted the \(subject)") }
    let hadNote: Bool = places.contains { $0.shownNote != nil }
    return try finish(hadNote ? "Changed the \(subject)" : "Wrote a \(subject)")
  }

  private func rename(_ list: TitleList, to typed: String) throws -> Receipt {
    let name: String = try ListName.checked(typed)
    if let other = try store.list(named: name), other.id != list.id {
      throw Refusal("There is a list called \(other.name.quoted) already. Choose another name.")
    }
    try apply(list.edits { $0.rename(to: name) })
    if name == list.name { return try finish("The list keeps its name") }
    return try finish("Renamed \(list.name) to \(name)")
  }

  private func delete(_ list: TitleList) throws -> Receipt {
    let places: [ListEntry] = try store.database.all(
      ListEntry.table.selectSQL + " AND list = ?", list.id.number, read: ListEntry.init)
    try apply(places.map(\.deletion) + [list.deletion])
    return try finish("Deleted the list \(list.name)\(places.lostNotes), but none of its titles")
  }

  /// Refuses an item that is not on the list.
  private func places(of item: Item, on list: TitleList) throws -> [ListEntry] {
    let places: [ListEntry] = try store.entry(recognising: item)?.listEntries(on: list.id) ?? []
    guard !places.isEmpty else { throw Refusal("\(item.name.singleLine) is not on \(list.name).") }
    return places
  }
}

extension [ListEntry] {
  /// Words for a receipt, if deleting these takes notes with them.
  fileprivate var lostNotes: String {
    let notes: Int = count { $0.shownNote != nil }
    return if notes == 0 { "" } else { ", with \(counted(notes, "note"))" }
  }
}
