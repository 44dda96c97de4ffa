import Platform

/// Where an entry goes in its list.
package enum ListMove: CaseIterable, Equatable, Sendable {
  case earlier, later, toTop, toBottom

  func target(from index: Int, among count: Int) -> Int {
    switch self {
    case .earlier: max(0, index - 1)
    case .later: min(count - 1, index + 1)
    case .toTop: 0
    case .toBottom: count - 1
    }
  }

  /// The entries' places afterwards. Few change, so that a sync has little to carry and little to disagree about.
  func places(_ before: [Int], moving index: Int) -> [Int] {
    var places: [Int] = before
    // Titles can share a place if they got it in different libraries, and a swap alone would not part them.
    let needsNumbering: Bool = Set(places).count < places.count || places.first == .min || places.last == .max
    if needsNumbering { places = Array(1...places.count) }
    switch self {
    case .earlier, .later: places.swapAt(index, target(from: index, among: places.count))
    case .toTop: places[index] = places[0] - 1
    case .toBottom: places[index] = places[places.count - 1] + 1
    }
    return places
  }
}
