import Platform

/// What the library holds apart from its titles.
package struct ExportRest: Sendable {
  package var lists: [ImportedList] = []
  package var dismissals: [ImportedDismissal] = []
}

extension LibraryStore {
  /// Tells a failure of the output from one of the store's disk.
  private struct OutputFailure: Error {
    let cause: any Error
  }

  /// Gives every entry as it is at one moment to `take`, which adds it to `output`. It throws a `StoreError`, or
  /// whatever `take` threw.
  package func export<Output: Sendable>(
    into output: Output, take: @Sendable (inout Output, ExportRow, Marks) throws -> Void
  ) async throws -> (output: Output, rest: ExportRest) {
    let result: Result<(Output, ExportRest), any Error> = try await use { file in
      var output: Output = output
      do {
        let rest: ExportRest? = try file.read { store in
          try store.export { row, marks in
            do { try take(&output, row, marks) } catch { throw OutputFailure(cause: error) }
          }
        }
        return .success((output, rest ?? ExportRest()))
      } catch let failure as OutputFailure {
        return .failure(failure.cause)
      }
    }
    return try result.get()
  }
}

extension Store {
  fileprivate func export(take: (ExportRow, Marks) throws -> Void) throws -> ExportRest {
    var rest = ExportRest()
    rest.dismissals = try dismissals().map { ImportedDismissal(ids: $0.ids.map(\.text), name: $0.name, year: $0.year) }
    var places: [RecordID: [(list: TitleList, place: Int)]] = [:]
    for list in try namedLists() {
      rest.lists.append(ImportedList(name: list.name, description: list.description))
      for (index, member) in try members(of: list.id).enumerated() {
        places[member.lead, default: []].append((list, index + 1))
      }
    }
    try forEachListedEntry { listed in
      guard let entry = try entry(holding: listed.lead) else { return }
      let own: [ImportedPlace] = places[entry.lead.id, default: []].map { list, place in
        ImportedPlace(name: list.name, place: place, note: entry.listEntries(on: list.id).compactMap(\.shownNote).first)
      }
      try take(ExportRow(entry, told: told(of: entry), shownAs: listed.item, places: own), listed.marks)
    }
    return rest
  }
}
