import Catalog

extension Item {
  /// An imported row that no source has described yet.
  package var awaitsMatch: Bool { kind.isTitle && standing == .placeholder }

  /// Whether it awaits a match, or has only an id that no source in use knows, such as TMDB's without a key. A search
  /// for its name may still find it.
  func needsMatch(with lookup: any TitleLookup) -> Bool {
    awaitsMatch || kind.isTitle && isBare && !lookup.canDescribe(self)
  }
}
