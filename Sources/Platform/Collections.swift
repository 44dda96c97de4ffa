extension Comparable {
  /// The nearest value from `low` to `high`. An empty range gives `low`.
  package func clamped(_ low: Self, _ high: Self) -> Self { max(low, min(self, high)) }
}

extension Array {
  package subscript(safe index: Int) -> Element? { indices.contains(index) ? self[index] : nil }
}

extension Sequence {
  /// The first element of each identity, in order.
  package func uniqued(by identity: (Element) -> some Hashable) -> [Element] {
    var seen: Set<AnyHashable> = []
    return filter { seen.insert(identity($0)).inserted }
  }
}

extension Array where Element: Equatable {
  /// The element `steps` places after `element`, going round at the ends.
  package func cycling(from element: Element, by steps: Int) -> Element {
    guard let index = firstIndex(of: element) else { return first ?? element }
    return self[((index + steps) % count + count) % count]
  }
}

extension CaseIterable where Self: Equatable {
  package func cycled(by steps: Int) -> Self { Array(Self.allCases).cycling(from: self, by: steps) }
}
