import Glibc

/// Texts that lie one after another, each ending in a zero. A filter searches every saved name this way at each key.
package struct SearchableTexts {
  package struct Word {
    fileprivate let letters: ContiguousArray<CChar>

    package init(_ text: String) { letters = text.utf8CString }
  }

  fileprivate let bytes: UnsafeBufferPointer<CChar>

  /// Whether the text that begins at `start` holds the word. False if there is none.
  package func holds(_ word: Word, at start: Int?) -> Bool {
    guard let start, !isEmpty(at: start), let base = bytes.baseAddress else { return false }
    return word.letters.withUnsafeBufferPointer { letters in
      letters.baseAddress.flatMap { strstr(base + start, $0) } != nil
    }
  }

  package func isEmpty(at start: Int?) -> Bool { start.map { bytes[$0] == 0 } ?? true }
}

extension Bytes {
  /// The texts must not be used after `body` returns.
  package func withSearchableTexts(_ body: (SearchableTexts) -> Void) {
    withUnsafeBytes { body(SearchableTexts(bytes: $0.bindMemory(to: CChar.self))) }
  }
}
