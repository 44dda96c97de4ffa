import Catalog
import Platform

extension LibraryStore {
  /// As `apply`, but if the change needs a show's episodes and none are kept, it fetches them and tries again.
  /// `willFetch` is called before that wait.
  package nonisolated func apply(
    _ change: Change, fetchingWith lookup: any TitleLookup, willFetch: @Sendable () -> Void = {}
  ) async throws(StoreError) -> Receipt {
    let receipt: Receipt = try await apply(change)
    guard receipt.refusal?.needsEpisodes == true, case .viewing(var subject, let viewingChange) = change else {
      return receipt
    }
    willFetch()
    let numbering: ItemID.Source? = try await answer(HistoryQuery(subject.item)).numbering
    do {
      let guide: EpisodeGuide? = try await lookup.episodes(of: subject.item, numbering: numbering)
      subject.episodes = guide.map(Subject.Episodes.given) ?? .unavailable("No service in use lists them.")
    } catch {
      subject.episodes = .unavailable(error.description)
    }
    return try await apply(.viewing(subject, viewingChange))
  }
}
