import Catalog
import Library

extension Workspace {
  /// Makes a change that saves its items if need be, and fetches a show's episodes first if it needs those.
  /// With `mustChange`, having nothing left to do is a failure.
  func make(_ change: Change, to found: [FoundItem], mustChange: Bool = false) async throws {
    let meter = ProgressMeter()
    let receipt: Receipt = try await library.apply(change, fetchingWith: catalog) {
      meter.announce("Fetching the episodes")
    }
    meter.clear()
    guard receipt.didChange || !mustChange else { throw Failure(receipt.summary) }
    try Console.conclude(receipt)
    guard receipt.didChange else { return }
    Console.offerToLink(receipt.lookalike, to: found)
    do {
      for detail in found.compactMap(\.detail) { try await library.refresh(detail.item.id, with: detail) }
    } catch {
      // The change is saved, and a script that saw a failure would make it again.
      Console.warn("That is saved, but its details are not. They are fetched while Blossom is open and online.")
    }
    await complete(found)
  }
}
