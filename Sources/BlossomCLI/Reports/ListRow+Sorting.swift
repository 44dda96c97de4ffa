import BlossomTUI
import Library
import Platform

extension [ListRow] {
  /// As Downloads sorts, for the lists that the store gives in an order of their own. Equal rows keep that order.
  func sorted(by sorting: Sorting?) -> [ListRow] {
    guard let sorting else { return self }
    let isFalling: Bool = [.name, .minutes].contains(sorting.order) == sorting.isReversed
    func sorted<Key: Comparable>(on key: (ListRow) -> Key?) -> [ListRow] {
      let known: [(key: Key, row: ListRow)] = compactMap { row in key(row).map { ($0, row) } }
      return known.sorted { isFalling ? $0.key > $1.key : $0.key < $1.key }.map(\.row) + filter { key($0) == nil }
    }
    return switch sorting.order {
    case .name: sorted { $0.report.name.folded }
    case .added: sorted(on: \.report.added)
    case .year: sorted(on: \.report.year)
    case .minutes: sorted(on: \.minutes)
    case .watched: sorted(on: \.report.watchedOn)
    case .publicRating: sorted(on: \.report.rating)
    case .ownRating: sorted(on: \.report.myRating)
    case .rating: sorted { $0.report.myRating.map(Double.init) ?? $0.report.rating }
    case .place: self
    }
  }
}
