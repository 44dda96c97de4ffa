extension Collection {
  /// Its element, if it has exactly one.
  @inlinable package var only: Element? {
    if count == 1 { first } else { nil }
  }
}
