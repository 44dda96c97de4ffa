import Catalog
import Library

/// The item that a typed id stands for.
enum FoundItem {
  case saved(SavedItem)
  case new(Detail)

  var item: Item {
    switch self {
    case .saved(let saved): saved.item
    case .new(let detail): detail.item
    }
  }

  /// Nil for what is saved already.
  var detail: Detail? {
    if case .new(let detail) = self { detail } else { nil }
  }
}

/// Turns typed ids into items, all before anything is changed.
extension Workspace {
  /// Past this many new items, their pictures and episodes are left for later.
  private static let mostToComplete: Int = 25

  /// Asks the services only about what is not saved. Throws a `Failure` that names each id which leads nowhere.
  func find(_ ids: [TypedID]) async throws -> [FoundItem] {
    let meter = ProgressMeter()
    defer { meter.clear() }
    var found: [FoundItem] = []
    var faults: [String] = []
    for (index, id) in ids.enumerated() {
      if let saved = try await library.answer(SavedItemQuery(id.itemID)) {
        found.append(.saved(saved))
        continue
      }
      meter.show("Looking up \(index + 1) of \(ids.count)")
      do { found.append(.new(try await detail(of: id))) } catch let error as CatalogError {
        faults.append("\(id): \(error)")
        // Any other failure would come again for each id that is left.
        if error.reason != .notFound && error.reason != .keyMissing { break }
      } catch let error as Failure {
        faults.append("\(id): \(error)")
      }
    }
    guard faults.isEmpty else { throw Failure(faultReport(faults, of: ids.count)) }
    return found.uniqued(by: \.item.id)
  }

  func find(_ id: TypedID) async throws -> FoundItem {
    guard let found = try await find([id]).first else { throw Failure("\(id) was not found.") }
    return found
  }

  /// Fetches the pictures and episodes of the items that a change has just saved.
  func complete(_ found: [FoundItem]) async {
    let details: [Detail] = found.compactMap(\.detail)
    guard details.count <= Self.mostToComplete else {
      return Console.warn("Pictures and episodes are fetched while Blossom is open and online.")
    }
    let meter = ProgressMeter()
    defer { meter.clear() }
    for (index, detail) in details.enumerated() {
      meter.show("Fetching pictures and episodes: \(index + 1) of \(details.count)")
      await Refresher(library: library, catalog: catalog).complete(detail.item.id)
    }
  }

  private func detail(of typed: TypedID) async throws -> Detail {
    var id: ItemID = typed.itemID
    var detail: Detail
    if case .imdb(let key) = typed {
      guard let titles = try await catalog.titles(withIMDbID: key, kind: nil) else {
        throw Failure("The starter catalogue knows no IMDb ids. Choose another --source.")
      }
      guard let title = titles.first else { throw Failure("No film or show was found under that id.") }
      id = ItemID(.imdb, title.kind, key)
      detail = try await catalog.detail(of: title)
    } else {
      detail = try await catalog.detail(of: id)
    }
    // The id that was typed should go on finding it, even if the service knows it by another.
    if !detail.item.allIDs.contains(id) { detail.item.aliases.append(id) }
    return detail
  }
}
