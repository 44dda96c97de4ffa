import Catalog

/// Reads `7`, `<100`, `>=7`, `7+`, `1990..1999` and `1990..`. Each gives nil for other text, and for an empty range.
enum WrittenRange {
  /// What one value covers: `2026` is all the days of that year.
  private typealias Span = ClosedRange<Int>

  static func years(_ text: String) -> ClosedRange<Int>? {
    range(text.replacing("-", with: "..")) { value in
      guard value.hasSuffix("0s") else { return number(value, within: 1000...9999).map { $0...$0 } }
      return number(value.dropLast(), within: 1000...9990).map { $0...$0 + 9 }
    }
  }

  static func minutes(_ text: String) -> ClosedRange<Int>? {
    range(text.replacing("-", with: "..")) { number($0, within: 0...100_000).map { $0...$0 } }
  }

  static func ownRatings(_ text: String) -> ClosedRange<Int>? {
    range(text.replacing("-", with: "..")) { number($0, within: 0...10).map { $0...$0 } }
  }

  /// Alone, `7` is from 7.0 to 7.9, since hardly any rating is exactly 7.
  static func thousandths(_ text: String) -> ClosedRange<Int>? {
    let isAlone = text.allSatisfy { $0.isNumber || $0 == "." || $0 == "," } && !text.contains("..")
    return range(text.replacing("-", with: "..")) { written in
      let value: String = String(written).replacing(",", with: ".")
      guard value.allSatisfy({ $0.isNumber || $0 == "." }), let rating = Double(value), rating <= 10 else { return nil }
      let start = Int((rating * 1000).rounded())
      guard isAlone else { return start...start }
      return start...start + (value.contains(".") ? 99 : 999)
    }
  }

  /// As numbers such as 20260314.
  static func days(_ text: String) -> ClosedRange<Int>? {
    range(text) { value in
      let parts: [Substring] = value.split(separator: "-", omittingEmptySubsequences: false)
      guard parts.count <= 3, let year = number(parts[0], within: 1000...9999) else { return nil }
      guard parts.count > 1 else { return year * 10_000...year * 10_000 + 1231 }
      guard let month = number(parts[1], within: 1...12) else { return nil }
      let start: Int = year * 10_000 + month * 100
      guard parts.count > 2 else { return start...start + 31 }
      guard Day(String(value)) != nil, let day = number(parts[2], within: 1...31) else { return nil }
      return start + day...start + day
    }
  }

  private static func number(_ text: Substring, within limits: ClosedRange<Int>) -> Int? {
    guard text.allSatisfy(\.isNumber), let number = Int(text), limits.contains(number) else { return nil }
    return number
  }

  private static func range(_ text: String, span: (Substring) -> Span?) -> ClosedRange<Int>? {
    if text.hasPrefix("<=") { return span(text.dropFirst(2)).map { .min...$0.upperBound } }
    if text.hasPrefix(">=") { return span(text.dropFirst(2)).map { $0.lowerBound ... .max } }
    if text.hasPrefix("<") { return span(text.dropFirst()).map { .min...$0.lowerBound - 1 } }
    if text.hasPrefix(">") { return span(text.dropFirst()).map { $0.upperBound + 1 ... .max } }
    if text.hasPrefix("=") { return span(text.dropFirst()) }
    if text.hasSuffix("+") { return span(text.dropLast()).map { $0.lowerBound ... .max } }
    guard let dots = text.firstRange(of: "..") else { return span(text[...]) }
    let first: Substring = text[..<dots.lowerBound]
    let last: Substring = text[dots.upperBound...]
    let low: Int? = first.isEmpty ? .min : span(first)?.lowerBound
    let high: Int? = last.isEmpty ? .max : span(last)?.upperBound
    guard let low, let high, low <= high, text != ".." else { return nil }
    return low...high
  }
}
