import Terminal

extension String {
  package func repeated(_ count: Int) -> String { String(repeating: self, count: Swift.max(0, count)) }

  /// With spaces after it, up to a width.
  package func padded(to width: Int) -> String { self + " ".repeated(width - columns) }

  /// With spaces before it, up to a width.
  package func trailing(in width: Int) -> String { " ".repeated(width - columns) + self }
}
