import Platform

/// A complete CSI or SS3 sequence, from its Esc to its final byte.
struct ControlSequence {
  private static let letterKeys: [Unicode.Scalar: Key] = [
    "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab, "M": .enter,
    "P": .function(1), "Q": .function(2), "R": .function(3), "S": .function(4),
  ]
  private static let numberedKeys: [Int: Key] = [
    1: .home, 3: .delete, 4: .end, 5: .pageUp, 6: .pageDown, 7: .home, 8: .end,
    11: .function(1), 12: .function(2), 13: .function(3), 14: .function(4), 15: .function(5), 17: .function(6),
    18: .function(7), 19: .function(8), 20: .function(9), 21: .function(10), 23: .function(11), 24: .function(12),
  ]

  private let marker: Unicode.Scalar?
  private let numbers: [Int]
  private let final: Unicode.Scalar

  init(_ bytes: Bytes) {
    var body: ArraySlice<UInt8> = bytes.dropFirst(2)
    final = Unicode.Scalar(body.popLast() ?? 0)
    if let first = body.first, first >= 0x3C {
      marker = Unicode.Scalar(body.removeFirst())
    } else {
      marker = nil
    }
    numbers = body.split(separator: UInt8(ascii: ";")).map { digits in
      digits.prefix { (0x30...0x39).contains($0) }.reduce(0) { min($0 * 10 + Int($1 - 0x30), 999_999) }
    }
  }

  var token: InputParser.Token? {
    switch (marker, final, numbers.count) {
    case ("<", "M", 3): Input(button: numbers[0], column: numbers[1], row: numbers[2]).map { .input($0) }
    case ("?", "c", _): .reply(.attributes(numbers))
    case (">", "c", _): .reply(.model(numbers))
    case ("?", "S", 3) where numbers[0] == 1 && numbers[1] == 0: .reply(.sixelColors(numbers[2]))
    case (nil, "n", _): .reply(.status)
    case (nil, "t", 3) where numbers[0] == 6: .reply(.cellSize(Size(numbers[2], numbers[1])))
    case (nil, "I", 0): .focus(true)
    case (nil, "O", 0): .focus(false)
    case (nil, "~", 1...): Self.numberedKeys[numbers[0]].map { .input(.key($0)) }
    // With numbers, this is a cursor report or a mouse event, and not a key.
    case (nil, "R", 1...), (nil, "M", 1...): nil
    case (nil, _, _): Self.letterKeys[final].map { .input(.key($0)) }
    default: nil
    }
  }
}

extension Input {
  /// From a mouse report, whose cells count from 1. Nil for all but the left button and the wheel.
  init?(button: Int, column: Int, row: Int) {
    let x: Int = max(0, column - 1)
    let y: Int = max(0, row - 1)
    let isShifted: Bool = button & 4 != 0
    let modifierBits: Int = 0b11100
    switch button & ~modifierBits {
    case 0: self = .click(x: x, y: y)
    case 64 where !isShifted: self = .wheel(.up, x: x, y: y)
    case 65 where !isShifted: self = .wheel(.down, x: x, y: y)
    case 64, 66: self = .wheel(.left, x: x, y: y)
    case 65, 67: self = .wheel(.right, x: x, y: y)
    default: return nil
    }
  }
}
