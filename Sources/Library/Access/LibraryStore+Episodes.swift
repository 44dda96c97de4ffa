import Catalog

extension LibraryStore {
  /// As `apply`, but if the change needs a show's episodes and none are kept, it fetches them. `willFetch` is called
  /// before that wait.
  package nonisolated func apply(
    _ asked: Change, fetchingWith lookup: any TitleLookup, willFetch: @Sendable () -> Void = {}
  ) async throws(StoreError) -> Receipt {
    let change = asked.namingShows ?? asked
    // A whole show can be marked without its episodes, so no refusal would ask for them. They are needed to say how
    // many were marked.
    if !change.marksWholeShow {
      let receipt = try await apply(change)
      guard receipt.refusal?.needsEpisodes == true else { return receipt }
    }
    let subjects: [Subject] = try await withEpisodes(change.subjects, from: lookup, willFetch: willFetch)
    return try await apply(change.replacingSubjects(with: subjects))
  }

  private nonisolated func withEpisodes(
    _ asked: [Subject], from lookup: any TitleLookup, willFetch: @Sendable () -> Void
  ) async throws(StoreError) -> [Subject] {
    var subjects: [Subject] = asked
    // After a failure that every request would meet, the other shows do not wait to meet it too.
    var lastingFailure: CatalogError?
    for (index, subject) in asked.enumerated() where subject.item.kind == .tv && subject.episodes == .unasked {
      let history: TitleHistory = try await answer(HistoryQuery(subject.item))
      guard !history.keepsEpisodes else { continue }
      if let lastingFailure {
        subjects[index].episodes = .unavailable(lastingFailure.description)
        continue
      }
      willFetch()
      do {
        let guide: EpisodeGuide? = try await lookup.episodes(of: subject.item, numbering: history.numbering)
        subjects[index].episodes = guide.map(Subject.Episodes.given) ?? .unavailable("No service in use lists them.")
      } catch {
        subjects[index].episodes = .unavailable(error.description)
        if error.stopsWork { lastingFailure = error }
      }
    }
    return subjects
  }
}

extension Change {
  fileprivate var subjects: [Subject] {
    switch self {
    case .viewing(let subject, _), .setOrder(let subject, _): [subject]
    case .markWatched(let subjects): subjects
    default: []
    }
  }

  fileprivate var marksWholeShow: Bool {
    if case .viewing(_, .unwatch) = self { return false }
    return subjects.contains { $0.item.kind == .tv && $0.part == .whole }
  }

  fileprivate func replacingSubjects(with new: [Subject]) -> Change {
    switch self {
    case .viewing(let subject, let change): .viewing(new.first ?? subject, change)
    case .setOrder(let subject, let order): .setOrder(new.first ?? subject, order)
    case .markWatched: .markWatched(new)
    default: self
    }
  }
}
