import Catalog
import Platform

/// The orders that the user follows shows in. A guide's episodes are kept in that order, so that nothing else need know.
extension Store {
  /// The guide that a show goes by, put in the chosen order if that is at hand.
  func arrangedGuide(of entry: Entry) throws -> KeptGuide? {
    guard var kept = try keptGuide(withAnyOf: entry.ids, numbering: entry.numbering) else { return nil }
    guard kept.lacks(order: entry.episodeOrder) else { return kept }
    let order: EpisodeOrder? = try entry.episodeOrder.flatMap(order(withID:))
    guard order?.id != kept.order else { return kept }
    let usual: [Episode] = try episodes(ofGuide: kept.key, inFull: true).map(\.inUsualOrder).sortedByNumbers()
    try database.run("DELETE FROM episodes WHERE guide = ?", kept.key)
    try write(order?.arranging(usual) ?? usual, ofGuide: kept.key)
    try database.run("UPDATE guides SET episode_order = ? WHERE key = ?", order?.id, kept.key)
    kept.order = order?.id
    return kept
  }

  /// Nil also if it cannot be read, since it can be fetched again.
  func order(withID id: String) throws -> EpisodeOrder? {
    try database.first("SELECT json FROM orders WHERE id = ?", id) { CacheCoding.order(from: $0.bytes(0)) }
  }

  /// The shows that follow it must be listed again afterwards.
  func keep(_ order: EpisodeOrder) throws {
    guard try self.order(withID: order.id) != order else { return }
    try database.run("INSERT OR REPLACE INTO orders VALUES (?, ?, NULL)", order.id, try CacheCoding.json(order))
    // No order has this id, so those guides are arranged again.
    try database.run("UPDATE guides SET episode_order = '' WHERE episode_order = ?", order.id)
  }
}
