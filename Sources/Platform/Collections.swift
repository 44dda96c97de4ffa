// These are inlinable because generic code called across modules is many times slower, and views call them often.

extension Comparable {
  /// The nearest value from `low` to `high`. An empty range gives `low`.
  @inlinable package func clamped(_ low: Self, _ high: Self) -> Self { max(low, min(self, high)) }
}

extension Array {
  @inlinable package subscript(safe index: Int) -> Element? { index >= 0 && index < count ? self[index] : nil }
}

extension Sequence {
  /// The first element of each identity, in order.
  @inlinable package func uniqued<Identity: Hashable>(by identity: (Element) -> Identity) -> [Element] {
    var seen: Set<Identity> = []
    return filter { seen.insert(identity($0)).inserted }
  }
}

extension Array where Element: Equatable {
  /// The element `steps` places after `element`, going round at the ends.
  @inlinable package func cycling(from element: Element, by steps: Int) -> Element {
    guard let index = firstIndex(of: element) else { return first ?? element }
    return self[((index + steps) % count + count) % count]
  }
}

extension CaseIterable where Self: Equatable {
  @inlinable package func cycled(by steps: Int) -> Self { Array(Self.allCases).cycling(from: self, by: steps) }
}

extension Collection {
  /// Its element, if it has exactly one.
  @inlinable package var only: Element? {
    if count == 1 { first } else { nil }
  }
}
