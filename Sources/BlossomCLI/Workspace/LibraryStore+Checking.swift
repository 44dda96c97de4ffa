import Catalog
import Library

/// Checks what a command line names against what the library holds.
extension LibraryStore {
  /// Throws a `Failure` that names each id which is not saved.
  nonisolated func savedItems(_ ids: [TypedID]) async throws -> [Item] {
    var items: [Item] = []
    var faults: [String] = []
    for id in ids {
      if let saved = try await answer(SavedItemQuery(id.itemID)) {
        items.append(saved.item)
      } else {
        faults.append("\(id) is not in Downloads.")
      }
    }
    guard faults.isEmpty else {
      throw Failure(faultReport(faults, of: ids.count, advice: "To see what is: blossom list downloads"))
    }
    return items.uniqued(by: \.id)
  }

  /// Throws a `Failure` if the terms name a list or a service that there is not. Returns how many titles they
  /// can't judge.
  @discardableResult
  nonisolated func check(_ terms: FilterTerms) async throws -> Int {
    guard !terms.isEmpty else { return 0 }
    let found: (problem: String?, unknown: Int) = try await answer(FilterCheckQuery(terms))
    if let problem = found.problem { throw Failure(problem) }
    return found.unknown
  }

  /// Throws a `Failure` that names the lists there are, unless one of them goes by this name.
  nonisolated func requireList(named name: String) async throws {
    guard try await answer(WindowQuery(Filter(list: name), range: 0..<0)).listName == nil else { return }
    let names: [String] = try await answer(ListsQuery()).map(\.name)
    throw Failure(Refusal.noList(name, among: names).description)
  }
}
