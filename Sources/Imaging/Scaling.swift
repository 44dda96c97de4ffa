import Platform

extension Bitmap {
  /// The whole picture stretched to a new size: averaged where it shrinks, interpolated where it grows.
  package func scaled(width: Int, height: Int) -> Bitmap {
    guard self.width > 0, self.height > 0, width > 0, height > 0 else {
      return Bitmap(width: max(0, width), height: max(0, height), color: RGB(hex: 0))
    }
    return resampled(centre: (Double(self.width), Double(self.height)), width: width, height: height)
  }

  func resampled(centre kept: (width: Double, height: Double), width: Int, height: Int) -> Bitmap {
    if (width, height) == (self.width, self.height), kept == (Double(width), Double(height)) { return self }
    let across = ScalingWeights(source: self.width, kept: kept.width, target: width)
    let down = ScalingWeights(source: self.height, kept: kept.height, target: height)
    let rowLength: Int = self.width * 3
    let line: UnsafeMutablePointer<UInt32> = .allocate(capacity: rowLength)
    defer { line.deallocate() }
    let result = Bytes(unsafeUninitializedCapacity: width * height * 3) { result, count in
      bytes.withUnsafeBufferPointer { source in
        guard let source = source.baseAddress, let result = result.baseAddress else { return }
        for y in 0..<height {
          line.initialize(repeating: 0, count: rowLength)
          for tap in down.taps[down.starts[y]..<down.starts[y + 1]] {
            Self.add(source + tap.index * rowLength, times: UInt16(tap.weight), to: line, count: rowLength)
          }
          across.apply(to: line, into: result + y * width * 3)
        }
        count = width * height * 3
      }
    }
    return Bitmap(width: width, height: height, bytes: result)
  }

  private static func add(
    _ row: UnsafePointer<UInt8>, times weight: UInt16, to sums: UnsafeMutablePointer<UInt32>, count: Int
  ) {
    var index: Int = 0
    while index < count {
      sums[index] &+= UInt32(row[index]) &* UInt32(weight)
      index &+= 1
    }
  }
}

/// Which source pixels make each target pixel along one axis. Each pixel's weights add up to 4096.
private struct ScalingWeights {
  private(set) var taps: [(index: Int, weight: UInt32)] = []
  private(set) var starts: [Int] = [0]

  init(source: Int, kept: Double, target: Int) {
    let step: Double = kept / Double(target)
    // A box one source pixel wide is linear interpolation, so one rule serves both directions.
    let reach: Double = max(step, 1)
    for pixel in 0..<target {
      let left: Double = (Double(source) - kept) / 2 + (Double(pixel) + 0.5) * step - reach / 2
      var index = Int(left.rounded(.down))
      var given: UInt32 = 0
      while given < 4096 {
        let covered = UInt32(min(4096, (Double(index + 1) - left) / reach * 4096 + 0.5))
        if covered > given { taps.append((max(0, min(index, source - 1)), covered - given)) }
        index += 1
        given = covered
      }
      starts.append(taps.count)
    }
  }

  /// `line` has been through the other axis, so the sums carry 24 bits of weight.
  func apply(to line: UnsafePointer<UInt32>, into row: UnsafeMutablePointer<UInt8>) {
    taps.withUnsafeBufferPointer { taps in
      var target: UnsafeMutablePointer<UInt8> = row
      var next: Int = 0
      for end in starts.dropFirst() {
        // Two channels share one multiplication, since neither sum passes 32 bits.
        var redAndGreen: UInt64 = 1 << 55 | 1 << 23
        var blue: UInt32 = 1 << 23
        while next < end {
          let source: UnsafePointer<UInt32> = line + taps[next].index &* 3
          let weight: UInt32 = taps[next].weight
          redAndGreen &+= (UInt64(source[1]) << 32 | UInt64(source[0])) &* UInt64(weight)
          blue &+= source[2] &* weight
          next &+= 1
        }
        target[0] = UInt8(truncatingIfNeeded: redAndGreen >> 24)
        target[1] = UInt8(redAndGreen >> 56)
        target[2] = UInt8(blue >> 24)
        target += 3
      }
    }
  }
}
