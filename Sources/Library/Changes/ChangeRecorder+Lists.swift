import Catalog
import Platform

/// The changes to named lists.
extension ChangeRecorder {
  func make(_ change: ListChange, toListNamed name: String) throws -> Receipt {
    switch change {
    case .toggle(let items): try toggle(items, onListNamed: name)
    case .takeOff(let items): try takeOff(items, list: existingList(named: name))
    case .moveEarlier(let item): try move(item, in: existingList(named: name), isEarlier: true)
    case .moveLater(let item): try move(item, in: existingList(named: name), isEarlier: false)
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

  private func move(_ item: Item, in list: TitleList, isEarlier: Bool) throws -> Receipt {
    _ = try places(of: item, on: list)
    let order: [(lead: RecordID, place: Int)] = try store.members(of: list.id)
    let lead: RecordID? = try store.lead(recognising: item)
    let step: Int = isEarlier ? -1 : 1
    guard let index = order.firstIndex(where: { $0.lead == lead }), order.indices.contains(index + step) else {
      let end: String = if isEarlier { "first" } else { "last" }
      return try finish("\(item.name.singleLine) is already \(end) in \(list.name)")
    }
    var numbers: [Int] = order.map(\.place)
    // Titles can share a place if they got it in different libraries, and a swap alone would not part them.
    if Set(numbers).count < numbers.count { numbers = Array(1...numbers.count) }
    numbers.swapAt(index, index + step)
    for (member, number) in zip(order, numbers) where member.place != number {
      try apply(entry(holding: member.lead).listEntries(on: list.id).flatMap { $0.edits { $0.place = number } })
    }
    return try finish("Moved \(item.name.singleLine) to place \(index + step + 1) in \(list.name)")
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
    let notes: Int = count { $0.note != nil }
    return if notes == 0 { "" } else { ", with \(counted(notes, "note"))" }
  }
}
