import Catalog
import Platform

/// What the cache holds of one entry, what it should hold, and when each part grows too old.
struct Holdings: Sendable {
  struct KeptPicture: Sendable {
    let fetched: Date
    let isSmall: Bool
  }

  /// In pixels, for a watched title's poster.
  static let smallWidth: Int = 180
  private static let day: TimeInterval = 86_400

  let lead: RecordID
  let item: Item
  let marks: Marks
  let factsKey: Int?
  let detail: DetailSummary?
  /// By template.
  let pictures: [String: KeptPicture]

  /// Most of a large library is watched, and is only ever seen as a card.
  var wantsSmallPoster: Bool { item.kind.isTitle && !marks.isToWatch }

  var wantedPictures: [Picture] {
    [item.picture, wantsSmallPoster ? nil : item.largePicture].compactMap(\.self).uniqued(by: \.template)
  }

  /// Whether some part has never been fetched.
  var isLacking: Bool { detail == nil || wantedPictures.contains { pictures[$0.template] == nil } }

  /// The soonest that any part grows too old.
  var expiry: Date { wantedPictures.map(expiry).reduce(detailExpiry, min) }

  var detailExpiry: Date {
    guard let detail else { return .distantPast }
    let usual: Date = detail.fetched + (changesOften(detail) ? 7 * Self.day : termsLimit)
    guard let dayAfter = detail.coming?.adding(days: 1).localStart, dayAfter > detail.fetched else { return usual }
    return min(usual, dayAfter)
  }

  func expiry(of picture: Picture) -> Date {
    guard let kept = pictures[picture.template] else { return .distantPast }
    let hasOneSize: Bool = picture.widths.count < 2
    guard hasOneSize || kept.isSmall == wantsSmallPoster else { return .distantPast }
    return kept.fetched + termsLimit
  }

  /// In pixels.
  func width(of picture: Picture) -> Int {
    if wantsSmallPoster { return Self.smallWidth }
    return picture.aspect > 1 ? 600 : 340
  }

  /// Well within YouTube's 30 days and TMDB's six months.
  private var termsLimit: TimeInterval { (item.kind == .video ? 21 : 120) * Self.day }

  /// New episodes, moving release dates, and where to stream what is still to be watched.
  private func changesOften(_ detail: DetailSummary) -> Bool {
    let isToCome: Bool = detail.coming.map { $0 >= Day(localAt: detail.fetched) } ?? false
    return item.kind == .tv || isToCome || (item.kind == .movie && marks.isToWatch)
  }
}
