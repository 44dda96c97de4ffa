import Library
import Platform

/// The rows that edit a filter, and the word that is being typed to jump among their choices.
struct FilterPanel {
  /// The last line, which is no choice but something to do.
  static let keepLabel: String = "Keep as a Home row"

  let rows: [FilterRow]
  private(set) var filter: Filter
  /// One of the rows, or the line after them.
  private(set) var focus: Int = 0
  private(set) var word: String = ""
  /// Whether the word is the start of anything in the panel.
  private(set) var isWordFound: Bool = true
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

  mutating func endWord() {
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
    for row in rows { row.choices.first?.apply(&filter) }
  }

  private mutating func jump(to typed: String) {
    word = typed
    filter = beforeWord.filter
    focus = beforeWord.focus
    let found: (row: Int, choice: Int?)? = typed.isEmpty ? nil : target(of: typed)
    isWordFound = found != nil || typed.isEmpty
    guard let found else { return }
    focus = found.row
    if let choice = found.choice { rows[found.row].choices[choice].apply(&filter) }
  }

  /// A whole word beats the start of one, a choice beats a row's label, and then the selected row beats the others.
  private func target(of text: String) -> (row: Int, choice: Int?)? {
    func words(_ name: String) -> [String] { name.folded.split { " +".contains($0) }.map(String.init) }
    let order: [Int] = ([word.isEmpty ? focus : beforeWord.focus] + rows.indices).filter(rows.indices.contains)
    var targets: [(row: Int, choice: Int?, words: [String])] = []
    for row in order {
      for (index, choice) in rows[row].choices.enumerated() {
        targets.append((row, index, words(choice.name).filter { !Self.fillers.contains($0) } + choice.otherWords))
      }
    }
    targets += rows.indices.map { ($0, nil, words(rows[$0].label).suffix(1)) }
    targets.append((rows.count, nil, ["keep", "home", "row"]))
    let typed: String = text.folded
    let found: (row: Int, choice: Int?, words: [String])? =
      targets.first { $0.words.contains(typed) } ?? targets.first { $0.words.contains { $0.hasPrefix(typed) } }
    return found.map { ($0.row, $0.choice) }
  }

  /// Words that several choices share, or that say nothing alone.
  private static let fillers: Set<String> = ["a", "z", "to", "on", "min", "first", "recently", "watch", "rated"]
}
