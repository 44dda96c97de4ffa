import Imaging
import Platform
import Terminal
import Testing

private typealias Token = InputParser.Token

private func key(_ key: Key) -> Token { .input(.key(key)) }

@Suite struct InputParserTests {
  private static let samples: [(String, [Token])] = [
    ("aé日", [key(.character("a")), key(.character("é")), key(.character("日"))]),
    ("\r\t\u{7F}\u{3}\u{1A}", [key(.enter), key(.tab), key(.backspace), key(.control("c")), key(.control("z"))]),
    ("\u{1B}[A\u{1B}OB\u{1B}[1;5C\u{1B}[Z", [key(.up), key(.down), key(.right), key(.backTab)]),
    ("\u{1B}[6~\u{1B}[15~\u{1B}OP\u{1B}x", [key(.pageDown), key(.function(5)), key(.function(1)), key(.alt("x"))]),
    ("\u{1B}\u{1B}[D", [key(.escape), key(.left)]),
    ("\u{1B}[[A", [key(.function(1))]),
    ("\u{1B}[<0;3;4M\u{1B}[<0;3;4m\u{1B}[<65;1;1M", [.input(.click(x: 2, y: 3)), .input(.wheel(.down, x: 0, y: 0))]),
    ("\u{1B}[M #$", [.input(.click(x: 2, y: 3))]),
    ("\u{1B}[200~q\u{1B}[A\u{1B}[20\u{1B}[201~", [.input(.paste("q\u{1B}[A\u{1B}[20"))]),
    ("\u{1B}P>|kitty(0.35.2)\u{1B}\\", [.reply(.name("kitty(0.35.2)"))]),
    ("\u{1B}]11;rgb:ffff/80/0\u{7}", [.reply(.background(RGB(255, 128, 0)))]),
    ("\u{1B}[6;20;10t\u{1B}[?62;4c", [.reply(.cellSize(Size(10, 20))), .reply(.attributes([62, 4]))]),
    (
      "\u{1B}[0n\u{1B}[?1;0;16S\u{1B}[I\u{1B}[O",
      [.reply(.status), .reply(.sixelColors(16)), .focus(true), .focus(false)]
    ),
    ("\u{1B}_Gi=1;OK\u{1B}\\\u{1B}[?2026;2$y\u{1B}[3;4R\u{1B}[99999999999999999999999~", []),
    ("\u{1B}[>65;7006;1c\u{1B}_Gi=7;ENOENT:no\u{1B}\\", [.reply(.model([65, 7006, 1])), .reply(.pictureMissing)]),
    ("\u{1B}P1$r0;48:2::1:2:3m\u{1B}\\\u{1B}P1$r0;48;5;16m\u{1B}\\", [.reply(.keptDirectColor)]),
    ("\u{1B}]11;never ends\u{3}", [key(.control("c"))]),
  ]

  @Test(arguments: 0..<40 as Range<UInt64>) func readsTheSameHoweverItIsSplit(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    let samples = Self.samples.shuffled(using: &random)
    var rest = Bytes(samples.map(\.0).joined().utf8)[...]
    var parser = InputParser(keys: [Bytes("\u{1B}[[A".utf8): .function(1)])
    var tokens: [Token] = []
    while !rest.isEmpty {
      let count = Int.random(in: 1...9, using: &random)
      tokens += parser.feed(Bytes(rest.prefix(count)))
      rest = rest.dropFirst(count)
    }
    #expect(tokens == samples.flatMap(\.1))
  }

  @Test func aLoneEscapeIsAKeyOnceNothingFollows() {
    var parser = InputParser()
    #expect(parser.feed([0x1B]) == [])
    #expect(parser.timeout(expectingReplies: false) != nil)
    #expect(parser.expire(expectingReplies: false) == [key(.escape)])
    #expect(parser.timeout(expectingReplies: false) == nil)
    #expect(parser.feed([0x71]) == [key(.character("q"))])
  }

  @Test(arguments: ["[", "]", "P", "]]", "]1", "[x", "_", "Px", "x"], [false, true])
  func keysTypedAfterEscapeStayKeys(typed: String, expectingReplies: Bool) {
    var parser = InputParser()
    _ = parser.feed([0x1B]) + parser.expire(expectingReplies: expectingReplies)
    let tokens = parser.feed(Bytes(typed.utf8)) + parser.expire(expectingReplies: expectingReplies)
    #expect(tokens == typed.map { key(.character($0)) })
  }

  @Test(arguments: [
    "P>|XTerm(379)\u{1B}\\", "]11;rgb:0/0/0\u{1B}\\", "[?63;1;4c", "[>19;379;0c", "[6;19;9t", "[0n", "[?1;0;256S",
    "P1$r0m\u{1B}\\", "_Gi=1;ENOENT:x\u{1B}\\", "[O", "[<0;3;4m",
  ])
  func theRestOfAReplyThatNobodyAwaitsTypesNothing(rest: String) {
    var parser = InputParser()
    _ = parser.feed([0x1B]) + parser.expire(expectingReplies: false)
    var whole = InputParser()
    #expect(rest.utf8.flatMap { parser.feed([$0]) } == whole.feed([0x1B] + rest.utf8))
  }

  @Test(arguments: ["\u{1B}[?62;4c", "\u{1B}P>|foot\u{1B}\\", "\u{1B}]11;rgb:0/0/0\u{1B}\\"])
  func aReplyThatStallsAnywhereTypesNothing(reply: String) {
    let bytes = Bytes(reply.utf8)
    for cut in 1..<bytes.count {
      var parser = InputParser()
      let tokens =
        parser.feed(Bytes(bytes[..<cut])) + parser.expire(expectingReplies: true) + parser.feed(Bytes(bytes[cut...]))
      var whole = InputParser()
      #expect(tokens == (cut == 1 ? [key(.escape)] : []) + whole.feed(bytes))
    }
  }

  @Test(arguments: ["\u{1B}P>|xterm(379)\u{1B}\\", "\u{1B}]11;rgb:d/e/a\u{1B}\\", "\u{1B}[?62;4;22c"], [false, true])
  func aReplyThatStallsTwiceTypesNoMoreThanItsOpening(reply: String, expectingReplies: Bool) {
    let bytes = Bytes(reply.utf8)
    var whole = InputParser()
    let expected = whole.feed(bytes)
    for first in 1..<4 {
      for second in first + 1..<bytes.count {
        var parser = InputParser()
        var tokens = parser.feed(Bytes(bytes[..<first])) + parser.expire(expectingReplies: expectingReplies)
        tokens += parser.feed(Bytes(bytes[first..<second])) + parser.expire(expectingReplies: expectingReplies)
        tokens += parser.feed(Bytes(bytes[second...]))
        #expect(tokens.suffix(1) == expected && tokens.count <= 5 && !tokens.contains(key(.character("x"))))
      }
    }
  }

  @Test func aBracketAndThenALetterAfterEscapeAreNoArrow() {
    var parser = InputParser()
    let tokens = ["\u{1B}", "[", "A"].flatMap { parser.feed(Bytes($0.utf8)) + parser.expire(expectingReplies: false) }
    #expect(tokens == [key(.escape), key(.character("[")), key(.character("A"))])
  }

  @Test func aPasteIsBoundedAndEndsEvenWithoutItsMarker() {
    var parser = InputParser()
    #expect(parser.feed(Bytes("\u{1B}[200~".utf8) + Bytes(repeating: 0x71, count: 100_000)) == [])
    #expect(
      parser.expire(expectingReplies: false) == [.input(.paste(String(repeating: "q", count: InputParser.pasteLimit)))])
  }

  @Test func recoversFromAnyNoise() {
    var random = SeededGenerator(seed: 7)
    let alphabet = Bytes("\u{1B}\u{1B}[[]P_O<?;;0129~Mctn\\\u{7}".utf8) + [0xE2, 0x80, 0xFF]
    for _ in 0..<500 {
      var parser = InputParser()
      _ = parser.feed((0..<40).compactMap { _ in alphabet.randomElement(using: &random) })
      _ = parser.expire(expectingReplies: false)
      #expect(parser.feed([3, 3, 3, 3]).last == key(.control("c")))
    }
  }
}
