import Platform

/// Where a record of a viewing came from, if its origin does not say enough.
///
/// That is the file, for a viewing with no id of its witness's own. For a record of store 2, which has no origin, it may
/// also be the machine on which it was logged by hand.
package struct ViewingSource: Hashable, Sendable {
  /// What the history calls a file that came through a pipe.
  package static let pipe: String = "standard input"
  private static let filePrefix: String = "file "

  package let text: String

  package init(text: String) { self.text = text }

  /// Nil if the file has no name.
  init?(fileName: String) {
    guard let name = fileName.singleLine.nonEmpty, name != Self.pipe else { return nil }
    text = Self.filePrefix + name
  }

  /// The witness of that machine's own logs.
  init(hand witness: String) { text = witness }

  var fileName: String? {
    guard isFile else { return nil }
    return String(text.dropFirst(Self.filePrefix.count))
  }

  var hand: String? {
    if isFile { nil } else { text }
  }

  private var isFile: Bool { text.utf8.starts(with: Self.filePrefix.utf8) }
}

extension ViewingSource: Storable {
  var stored: StoredValue { .text(text) }

  init?(stored: StoredValue) {
    guard let text = String(stored: stored) else { return nil }
    self.init(text: text)
  }
}
