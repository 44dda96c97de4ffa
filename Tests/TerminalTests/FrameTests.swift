import Imaging
import Platform
import Testing

@testable import Terminal

@Suite struct FrameTests {
  let all = Rect(Size(8, 2))
  let picture = PictureFormat(kind: .blocks, depth: .direct)
    .prepare(Bitmap(width: 1, height: 1, color: RGB(1, 2, 3)), cells: Size(4, 2))

  @Test(arguments: [
    ("abc", "abc", 3), ("日本", "日本", 4), ("e\u{301}x", "e\u{301}x", 2), ("\u{301}x", "x", 1), ("👩‍👩‍👧!", "👩!", 3),
    ("👍🏽", "👍", 2), ("❤️", "❤", 1), ("🇯🇵", "JP", 2), ("1️⃣", "1", 1), ("a\u{1B}[2J\u{9B}\u{202E}\n", "a[2J", 4),
    ("\u{E000}\u{10EEEE}", "\u{FFFD}\u{FFFD}", 2), ("a\u{AD}\u{200B}b", "ab", 2), ("\u{1112}\u{1161}\u{11AB}", "한", 2),
  ])
  func writesWhatEveryTerminalMeasuresAlike(text: String, shown: String, columns: Int) {
    var frame = Frame(size: all.size)
    #expect(frame.write(text, x: 0, y: 0, style: .plain, clip: all) == columns)
    #expect(text.columns == columns)
    #expect(frame.lines == [shown, ""])
  }

  @Test func halfAWideCharacterBecomesASpace() {
    var frame = Frame(size: all.size)
    #expect(frame.write("日本語です", x: -1, y: 0, style: .plain, clip: all) == 9)
    frame.write("日本語で", x: 0, y: 1, style: .plain, clip: all)
    frame.write("ab", x: 1, y: 1, style: .plain, clip: all)
    #expect(frame.lines == [" 本語で", " ab 語で"])
  }

  @Test(arguments: [Size(0, 0), Size(-3, 2), Size(3, 3)], [Int.min, -100, 100, Int.max])
  func drawsNothingFarOutside(size: Size, far: Int) {
    var frame = Frame(size: size)
    let everywhere = Rect(x: -5, y: -5, width: .max, height: .max)
    for (x, y) in [(far, 0), (0, far)] {
      frame.write("日本", x: x, y: y, style: .plain, clip: everywhere)
      frame.fill(Rect(x: x, y: y, width: 9, height: 9), with: "x", style: .plain)
      frame.place(picture, x: x, y: y, clip: everywhere)
      frame.link("https://example.org", over: Rect(x: x, y: y, width: 9, height: 9))
      #expect(frame.style(x: x, y: y) == .plain)
    }
    #expect(frame.lines.joined() == "")
  }

  @Test func picturesAreClippedAndCovered() {
    var frame = Frame(size: all.size)
    frame.place(picture, x: -2, y: -1, clip: all)
    frame.place(picture, x: 4, y: 0, clip: all.dropping(right: 1))
    frame.write("x", x: 5, y: 1, style: .plain, clip: all)
    #expect(frame.lines == ["▒▒  ▒▒▒", "    ▒x▒"])
  }

  @Test func cellsHaveNoPaddingToSpoilByteComparison() {
    #expect(MemoryLayout<Cell>.stride == 8 + 4 + 4 + 1 + 1 + 2 + 4)
  }
}

@Suite struct TextLayoutTests {
  @Test(arguments: [("Dune", 4, "Dune"), ("Dune Two", 6, "Dune…"), ("日本語", 4, "日…"), ("Dune", 1, "…"), ("Dune", 0, "")])
  func truncates(text: String, columns: Int, expected: String) { #expect(text.truncated(to: columns) == expected) }

  @Test(arguments: [
    ("one two three", 7, 9, ["one two", "three"]), ("abcdefgh", 3, 9, ["abc", "def", "gh"]),
    ("a\n\nb", 5, 9, ["a", "", "b"]), ("日本語です。", 10, 9, ["日本語で", "す。"]), ("one two three", 7, 1, ["one…"]),
    ("one two three", 8, 1, ["one two…"]), ("one\ntwo", 9, 1, ["one…"]), ("one \n", 9, 1, ["one"]), ("one", 0, 9, []),
    ("", 5, 9, []),
  ])
  func wraps(text: String, columns: Int, maxLines: Int, expected: [String]) {
    #expect(text.wrapped(to: columns, maxLines: maxLines) == expected)
  }

  @Test func noLineIsEverTooWide() {
    var random = SeededGenerator(seed: 1)
    let parts = ["a", "word", " ", "\n", "日", "。", "👩‍👩‍👧", "\u{301}", "\u{200D}", "🇯🇵", "\u{1B}"]
    for _ in 0..<500 {
      let text = (0..<20).compactMap { _ in parts.randomElement(using: &random) }.joined()
      let (columns, limit) = (Int.random(in: 1...9, using: &random), Int.random(in: 1...30, using: &random))
      let lines = text.wrapped(to: columns, maxLines: limit)
      #expect(lines.count <= limit && lines.allSatisfy { $0.columns <= columns })
    }
  }
}
