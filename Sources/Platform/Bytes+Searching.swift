import Glibc

extension Bytes {
  /// Those of `starts` at which a text begins that holds `word`. Each text must end in a zero.
  ///
  /// It takes them all at once, since a filter asks this of every saved name at each key.
  package func textStarts(_ starts: [Int], holding word: String) -> [Int] {
    withUnsafeBytes { buffer in
      guard let base = buffer.bindMemory(to: CChar.self).baseAddress else { return [] }
      return word.withCString { word in starts.filter { strstr(base + $0, word) != nil } }
    }
  }
}
