import Catalog

extension Item {
  /// An imported row that no source has described yet.
  package var awaitsMatch: Bool { kind.isTitle && standing == .placeholder }
}
