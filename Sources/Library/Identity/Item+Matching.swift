import Catalog

extension Item {
  /// An imported row that no source has described yet.
  package var awaitsMatch: Bool { kind.isTitle && standing == .placeholder }

  /// Also a row with only an id that no source in use knows, such as TMDB's without a key. Its name may still do.
  func needsMatch(with lookup: any TitleLookup) -> Bool {
    awaitsMatch || kind.isTitle && isBare && !lookup.canDescribe(self)
  }
}
