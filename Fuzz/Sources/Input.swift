import Platform
import Terminal

/// What a terminal sends, and any text on its way to the screen. The first byte picks the splits and the width.
func fuzzInput(_ data: Bytes) {
  guard let choice = data.first.map(Int.init) else { return }
  let bytes = Bytes(data.dropFirst())
  parse(bytes, inPiecesOf: choice % 7 + 1)
  layOut(String(decoding: bytes, as: UTF8.self), columns: choice % 24, x: choice / 24 - 4)
}

private func parse(_ bytes: Bytes, inPiecesOf length: Int) {
  var whole = InputParser(keys: [Bytes("\u{1B}[[A".utf8): .function(1)])
  var split: InputParser = whole
  var impatient: InputParser = whole
  var tokens: [InputParser.Token] = []
  for start in stride(from: 0, to: bytes.count, by: length) {
    let piece = Bytes(bytes[start...].prefix(length))
    tokens += split.feed(piece)
    _ = impatient.feed(piece)
    let expecting: Bool = start % 2 == 0
    if impatient.timeout(expectingReplies: expecting) != nil { _ = impatient.expire(expectingReplies: expecting) }
  }
  require(tokens == whole.feed(bytes), "splitting the input changes nothing")
  for case .input(.key(.character(let character))) in tokens {
    require(String(character).isPrintable, "a typed character is printable")
  }
}

private func layOut(_ text: String, columns: Int, x: Int) {
  var frame = Frame(size: Size(20, 2))
  let end: Int = frame.write(text, x: x, y: 0, style: .plain, clip: Rect(frame.size))
  require(end == x + text.columns, "writing advances by the text's width")
  frame.write(text, x: x + 1, y: 0, style: .plain, clip: Rect(x: 3, y: 0, width: columns, height: 1))
  require(frame.lines.allSatisfy(\.isPrintable), "a frame holds no controls")
  require(text.truncated(to: columns).columns <= columns, "truncated text fits")
  for limit in [2, Int.max] {
    let lines: [String] = text.wrapped(to: columns, maxLines: limit)
    require(lines.count <= limit && lines.allSatisfy { $0.columns <= columns }, "wrapped text fits")
  }
}
