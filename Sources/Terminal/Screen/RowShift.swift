/// Whole lines of the screen that have moved sideways. The terminal can move them too, and then needs only what is new.
struct RowShift {
  let lines: Range<Int>
  /// In columns. Negative is leftwards.
  let distance: Int

  /// The bands of lines on which most of the pictures are the ones from before, all moved by the same distance.
  static func all(from before: [Frame.Placement], to frame: Frame) -> [RowShift] {
    var shifts: [RowShift] = []
    for band in frame.placements.map(\.lines).uniqued(by: \.self) {
      guard !shifts.contains(where: { $0.lines.overlaps(band) }) else { continue }
      let earlier: [Frame.Placement] = before.filter { $0.lines == band }
      var widthByDistance: [Int: Int] = [:]
      for placement in frame.placements where placement.lines == band {
        for old in earlier where old.picture === placement.picture && old.bounds.y == placement.bounds.y {
          widthByDistance[placement.bounds.x - old.bounds.x, default: 0] += min(old.area.width, placement.area.width)
        }
      }
      guard let best = widthByDistance.max(by: { $0.value < $1.value }) else { continue }
      if best.value > widthByDistance[0, default: 0] && abs(best.key) < frame.size.width {
        shifts.append(RowShift(lines: band, distance: best.key))
      }
    }
    return shifts
  }
}

extension Frame.Placement {
  fileprivate var lines: Range<Int> { area.y..<area.maxY }
}
