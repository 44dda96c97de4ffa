import Library
import Platform

/// The rows that edit a filter, and the word that is being typed to jump among their choices.
struct FilterPanel {
  private typealias Target = (row: Int, choice: Int?, words: [String])

  /// The last line, which is no choice but something to do.
  static let keepLabel: String = "Keep as a Home row"

  let rows: [FilterRow]
  private(set) var filter: Filter
  /// One of the rows, or the line after them.
  private(set) var focus: Int = 0
  private(set) var word: String = ""
  /// Whether the word is the start of anything in the panel.
  private(set) var isWordFound: Bool = true
  /// The words that were typed and chose nothing.
  private(set) var unknownWords: [String] = []
  private var lastWord: String = ""
  /// Each letter starts again from here, so that what `t` chose on the way to `thriller` is not left behind.
  private var beforeWord: (filter: Filter, focus: Int)

  init(_ filter: Filter, rows: [FilterRow]) {
    self.filter = filter
    self.rows = rows
    beforeWord = (filter, 0)
  }

  var isOnKeep: Bool { focus == rows.count }

  /// Whether typing this would lead anywhere.
  func finds(_ text: String) -> Bool { target(of: text) != nil }

  mutating func type(_ letter: Character) {
    if word.isEmpty { beforeWord = (filter, focus) }
    if word.count < 40 { jump(to: word + String(letter)) }
  }

  mutating func eraseLetter() { if !word.isEmpty { jump(to: String(word.dropLast())) } }

  /// While it was being typed, a word chose whatever it was the start of. Only now is it known what it was.
  mutating func endWord() {
    let typed: String = word.folded
    let isLeftOver: Bool = lastWord == "not" && ["seen", "watched"].contains(typed)
    if isLeftOver || Self.fillers.contains(typed) {
      jump(to: "")
    } else if !isWordFound || Int(typed) != nil && !allWords.contains(typed) && !allWords.contains(typed + "s") {
      let near: String? = Int(typed) == nil ? Spelling.nearMiss(for: typed, in: allWords) : nil
      jump(to: near ?? "")
      if near == nil { unknownWords.append(typed) }
    }
    if !typed.isEmpty { lastWord = typed }
    word = ""
    isWordFound = true
  }

  mutating func move(by steps: Int) {
    endWord()
    focus = (focus + steps).clamped(0, rows.count)
  }

  mutating func step(by steps: Int) {
    endWord()
    guard let row = rows[safe: focus] else { return }
    let index: Int = Array(row.choices.indices).cycling(from: row.chosenIndex(in: filter) ?? 0, by: steps)
    row.choices[index].apply(&filter)
  }

  mutating func reset() {
    endWord()
    unknownWords = []
    for row in rows { row.choices.first?.apply(&filter) }
  }

  private mutating func jump(to typed: String) {
    word = typed
    filter = beforeWord.filter
    focus = beforeWord.focus
    let found: Target? = typed.isEmpty ? nil : target(of: typed)
    isWordFound = found != nil || typed.isEmpty
    guard let found else { return }
    focus = found.row
    if let choice = found.choice { rows[found.row].choices[choice].apply(&filter) }
  }

  /// A whole word beats the start of one, a choice beats a row's label, and then the selected row beats the others.
  private func target(of text: String) -> Target? {
    let typed: String = text.folded
    let all: [Target] = targets
    return all.first { $0.words.contains(typed) } ?? all.first { $0.words.contains { $0.hasPrefix(typed) } }
  }

  private var allWords: [String] { targets.flatMap(\.words) }

  private var targets: [Target] {
    func words(_ name: String) -> [String] {
      name.folded.split { " +".contains($0) }.map(String.init).filter { !Self.fillers.contains($0) }
    }
    let order: [Int] = ([word.isEmpty ? focus : beforeWord.focus] + rows.indices).filter(rows.indices.contains)
    var targets: [Target] = []
    for row in order {
      for (index, choice) in rows[row].choices.enumerated() {
        targets.append((row, index, words(choice.name) + choice.otherWords))
      }
    }
    targets += rows.indices.map { ($0, nil, words(rows[$0].label)) }
    return targets + [(rows.count, nil, ["keep", "home", "row"])]
  }

  /// Words that several choices share, or that say nothing alone.
  private static let fillers: Set<String> = [
    "a", "z", "to", "on", "my", "in", "under", "min", "mins", "minutes", "first", "recently", "watch", "rated",
  ]
}
