import Catalog
import Platform

/// The menu that narrows an empty search. In each of its rows, choice 0 is "Any".
extension Selection {
  private static let decades: [Int] = Array(stride(from: 2020, through: 1920, by: -10))
  private static let ratings: [Double] = [6, 7, 8, 9]

  init(kind: Kind, choices: [Int]) {
    self.init(kind: kind)
    func place(_ row: Int) -> Int { (choices[safe: row] ?? 0) - 1 }
    genre = Genre.offered(for: kind)[safe: place(0)]
    decade = Self.decades[safe: place(1)]
    minimumRating = Self.ratings[safe: place(2)]
    isOnMyServices = place(3) == 0
  }

  func menu(hasServices: Bool) -> MenuOverlay {
    MenuOverlay(
      title: "Narrow \(Words.scope(kind))",
      rows: [
        .any("Genre", or: Genre.offered(for: kind), chosen: genre, \.rawValue),
        .any("Decade", or: Self.decades, chosen: decade) { "\($0)s" },
        .any("Rating", or: Self.ratings, chosen: minimumRating) { "★ \(Int($0))+" },
        .services(isOn: isOnMyServices, hasServices: hasServices),
      ])
  }
}
