import CPlatform

package enum Allocator {
  /// Call before starting threads. By default each keeps a pool of its own, and a growing list leaves its old copies.
  package static func tune() { blossom_tune_allocator() }

  /// For a command that uses a `Handover`, whose threads would wait for each other's pool. Call it before any starts.
  package static func allowMorePools() { blossom_allow_more_pools() }
}
