import CPlatform

package enum Allocator {
  /// Call before starting threads. By default each keeps a pool of its own, and a growing list leaves its old copies.
  package static func tune() { blossom_tune_allocator() }
}
