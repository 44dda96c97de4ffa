import Catalog
import Platform

/// What one saved item holds, and when each part of it grows too old.
struct Chore: Sendable {
  private static let day: TimeInterval = 86_400

  let entry: Entry
  let detail: KeptDetail?
  /// When each kept picture was fetched, by its template.
  let pictureDates: [String: Date]

  var item: Item { entry.item }

  var detailExpiry: Date {
    guard let detail else { return .distantPast }
    let usual: Date = detail.fetched + min(termsLimit, changesOften(detail) ? 7 * Self.day : .infinity)
    guard let coming = detail.detail.comingDay?.adding(days: 1).localStart, coming > detail.fetched else {
      return usual
    }
    return min(usual, coming)
  }

  /// The soonest that any part grows too old.
  var expiry: Date { item.pictures.map(expiry).reduce(detailExpiry, min) }

  func expiry(of picture: Picture) -> Date { pictureDates[picture.template].map { $0 + termsLimit } ?? .distantPast }

  /// Well within YouTube's 30 days and TMDB's six months.
  private var termsLimit: TimeInterval { (item.kind == .video ? 21 : 120) * Self.day }

  /// New episodes, moving release dates, and where to stream what is still to be watched.
  private func changesOften(_ kept: KeptDetail) -> Bool {
    let isToCome: Bool = kept.detail.comingDay.map { $0 >= Day(localAt: kept.fetched) } ?? false
    let mayStream: Bool = item.kind == .movie && (item.id.source == .tmdb || kept.detail.availability != nil)
    return item.kind == .tv || isToCome || (mayStream && (!entry.marks.isWatched || entry.watchAgain))
  }
}
