import Platform

/// A rating as a person writes it: `4`, `3,5`, `8/10`, `4 out of 5`, `80%`, `★★★½`.
struct WrittenRating: Equatable {
  private static let stars: Set<Unicode.Scalar> = ["★", "⭐", "🌟", "*"]
  private static let emptyStars: Set<Unicode.Scalar> = ["☆", "✩"]
  private static let starWords: Set<String> = [
    "star", "stars", "stern", "sterne", "sternen", "etoile", "etoiles", "estrella", "estrellas", "stella", "stelle",
    "estrela", "estrelas", "ster", "sterren",
  ]
  private static let outOfWords: Set<String> = [
    "out", "of", "von", "sur", "de", "sobre", "su", "em", "van", "op", "uit",
  ]
  private static let rangeWords: Set<String> = ["to", "bis", "a", "tot", "max"]

  let value: Double
  /// The best that it could be, if the text says so.
  private(set) var scale: Double?

  init?(_ text: String) {
    guard !text.isEmpty, text.utf8.count <= 80 else { return nil }
    if let plain = Double(text) {
      value = plain
    } else if let counted = Self.counting(starsIn: text) {
      self = counted
    } else if let worded = Self.reading(numbersIn: text) {
      self = worded
    } else {
      return nil
    }
  }

  private init(value: Double, scale: Double?) {
    self.value = value
    self.scale = scale
  }

  /// From 1 to 10. Nil if the scale has no such rating.
  func outOfTen(assuming assumed: Double) -> Int? {
    let best: Double = scale ?? assumed
    guard best > 0, value > 0, value <= best else { return nil }
    return max(1, Int((value / best * 10).rounded()))
  }

  /// Parts a heading such as `Rating (out of 10)`, `Note /20` or `Score (1-5 stars)` into its word and its scale.
  static func scale(inHeading heading: String) -> (word: String, scale: Double)? {
    let words: [String] = heading.foldedWords.filter { !outOfWords.contains($0) && !rangeWords.contains($0) }
    let word: String = words.filter { !starWords.contains($0) }.joined().nonEmpty ?? words.joined()
    if heading.contains("%") { return (word, 100) }
    guard let last = heading.split(whereSeparator: { !$0.isNumber }).last, let best = Int(last),
      [4, 5, 6, 10, 20, 100].contains(best)
    else { return nil }
    return (word, Double(best))
  }

  /// The scale that a column of bare numbers is on. A stray value does not get to decide it.
  static func likeliestScale(of values: [Double]) -> Double {
    let low: [Double] = values.filter { $0 <= 5 }
    let middle: Int = values.count { $0 > 5 && $0 <= 10 }
    let high: [Double] = values.filter { $0 > 10 && $0 <= 100 }
    if high.count > 1 && high.count > low.count + middle {
      let aboveTwenty: Int = high.count { $0 > 20 }
      return if aboveTwenty * 2 > high.count { 100 } else { 20 }
    }
    let looksLikeStars: Bool = low.count >= 4 || (low.count >= 2 && low.contains { $0 != $0.rounded() })
    if middle == 0 || (middle == 1 && looksLikeStars) || middle * 20 < low.count { return 5 }
    return 10
  }

  private static func counting(starsIn text: String) -> WrittenRating? {
    var value: Double = 0
    var places: Double = 0
    for scalar in text.unicodeScalars where scalar != " " && scalar != "\u{FE0F}" {
      if stars.contains(scalar) {
        value += 1
      } else if scalar == "½" {
        value += 0.5
      } else if !emptyStars.contains(scalar) {
        return nil
      }
      places += 1
    }
    return WrittenRating(value: value, scale: places > 5 ? 10 : 5)
  }

  private static func reading(numbersIn text: String) -> WrittenRating? {
    let plain: String = text.replacing(" ½", with: ".5").replacing("½", with: ".5").folded.replacing(",", with: ".")
    let runs: [Substring] = plain.split { !$0.isNumber && $0 != "." }
    let numbers: [Double] = runs.compactMap { Double($0) }
    let words: [String] = plain.foldedWords
    guard plain.first?.isNumber == true, numbers.count == runs.count, let value = numbers.first,
      words.allSatisfy({ starWords.contains($0) || outOfWords.contains($0) })
    else { return nil }
    if numbers.count == 2, plain.contains("/") || words.contains(where: outOfWords.contains) {
      return WrittenRating(value: value, scale: numbers[1])
    }
    guard numbers.count == 1 else { return nil }
    if plain.hasSuffix("%") { return WrittenRating(value: value, scale: 100) }
    let saysStars = !words.isEmpty || text.unicodeScalars.contains(where: stars.contains)
    guard saysStars else { return Double(plain).map { WrittenRating(value: $0, scale: nil) } }
    return WrittenRating(value: value, scale: value > 5 ? 10 : 5)
  }
}
