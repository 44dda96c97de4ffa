extension Collection {
  /// Its element, if it has exactly one.
  var only: Element? {
    if count == 1 { first } else { nil }
  }
}
