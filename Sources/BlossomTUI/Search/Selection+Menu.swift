import Catalog
import Platform

/// The menu that narrows an empty search.
extension Selection {
  private static let decades: [Int] = Array(stride(from: 2020, through: 1920, by: -10))
  private static let ratings: [Double] = [6, 7, 8, 9]

  func menu(hasServices: Bool) -> Menu<Selection> {
    Menu(
      title: "Narrow \(Words.scope(kind))", value: self,
      rows: [
        .any("Genre", \.genre, or: Genre.offered(for: kind), name: \.rawValue),
        .any("Decade", \.decade, or: Self.decades) { "\($0)s" },
        .any("Rating", \.minimumRating, or: Self.ratings) { "★ \(Int($0))+" },
        .services(\.isOnMyServices, anywhere: false, mine: true, hasServices: hasServices),
      ])
  }
}
