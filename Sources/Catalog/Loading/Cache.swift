import Platform

/// Values in memory, bounded by bytes. The least recently used go first.
@usableFromInline
package struct Cache<Key: Hashable & Sendable, Value: Sendable>: Sendable {
  @usableFromInline struct Entry: Sendable {
    @usableFromInline let value: Value
    @usableFromInline let cost: Int
    @usableFromInline let expiry: Date
    @usableFromInline var lastUse: Int
  }

  package var capacity: Int
  @usableFromInline package var totalCost: Int = 0
  @usableFromInline var entries: [Key: Entry] = [:]
  @usableFromInline var uses: Int = 0

  package init(capacity: Int) { self.capacity = capacity }

  /// Looks without counting it as a use.
  @inlinable package func peek(_ key: Key) -> Value? { entries[key]?.value }

  /// Inlinable, like `peek`, because every frame calls it for every card.
  @discardableResult @inlinable
  package mutating func use(_ key: Key, at now: Date = .distantPast) -> Value? {
    guard let index = entries.index(forKey: key) else { return nil }
    guard now < entries.values[index].expiry else {
      totalCost -= entries.remove(at: index).value.cost
      return nil
    }
    uses += 1
    entries.values[index].lastUse = uses
    return entries.values[index].value
  }

  package mutating func insert(_ value: Value, for key: Key, cost: Int, expiry: Date = .distantFuture) {
    totalCost -= entries.removeValue(forKey: key)?.cost ?? 0
    guard cost <= capacity else { return }
    uses += 1
    entries[key] = Entry(value: value, cost: cost, expiry: expiry, lastUse: uses)
    totalCost += cost
    while totalCost > capacity {
      // A scan is enough: a cache holds hundreds of entries, and this runs once a download.
      let oldest: [Key: Entry].Index? = entries.indices.min { entries.values[$0].lastUse < entries.values[$1].lastUse }
      guard let oldest else { return }
      totalCost -= entries.remove(at: oldest).value.cost
    }
  }
}
