/// One element of a JSON export's own `lists`. It has every named list, so an empty one comes back too.
struct ExportedList: Codable, Equatable, Sendable {
  var name: String
  var description: String?
}

/// One element of an item's `lists`. It names its list, so that any of an export's lines can be imported alone.
struct ExportedPlace: Codable, Equatable, Sendable {
  var name: String
  /// Counting from 1.
  var place: Int?
  var note: String?
}

/// The named lists as an export has them.
struct ExportedLists {
  private(set) var all: [ExportedList] = []
  /// By the lead title of each entry.
  private var places: [RecordID: [(list: RecordID, place: ExportedPlace)]] = [:]

  init() {}

  init(of store: Store) throws {
    for list in try store.namedLists() {
      all.append(ExportedList(name: list.name, description: list.description))
      for (index, member) in try store.members(of: list.id).enumerated() {
        places[member.lead, default: []].append((list.id, ExportedPlace(name: list.name, place: index + 1)))
      }
    }
  }

  func places(of entry: Entry) -> [ExportedPlace] {
    (places[entry.lead.id] ?? []).map { list, place in
      var noted: ExportedPlace = place
      noted.note = entry.listEntries.first { $0.list == list && $0.note != nil }?.note
      return noted
    }
  }
}
