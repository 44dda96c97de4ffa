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
  /// How long a title's facts serve before they are fetched again.
  static let usualLifetime: TimeInterval = 120 * day
  /// TMDB's terms allow six months, and what failed to be renewed is looked at again within a month.
  static let longestKept: TimeInterval = 150 * day
  private static let day: TimeInterval = 86_400

  let lead: RecordID
  let item: Item
  let marks: Marks
  let factsKey: Int?
  let detail: DetailSummary?
  /// By template.
  let pictures: [String: KeptPicture]
  /// When a show's episodes were last known to be current.
  let episodesChecked: Date?
  /// Whether it is a liked film with a sequel to come, whose day may move.
  var awaitsSequel: Bool = false

  /// Most of a large library is watched, and is only ever seen as a card.
  var wantsSmallPoster: Bool { item.kind.isTitle && !marks.isToWatch && !marks.isUnderWay }

  var wantedPictures: [Picture] {
    var wanted: [Picture?] = [item.picture]
    if !wantsSmallPoster { wanted.append(item.largePicture) }
    return wanted.compactMap(\.self).uniqued(by: \.template)
  }

  /// Whether some part has never been fetched.
  var isLacking: Bool {
    detail == nil || wantsEpisodes && episodesChecked == nil || wantedPictures.contains { pictures[$0.template] == nil }
  }

  /// The soonest that any part grows too old.
  var expiry: Date { wantedPictures.map(expiry).reduce(factsExpiry, min) }

  /// The soonest that the details or the episodes grow too old.
  var factsExpiry: Date { min(detailExpiry, episodesExpiry) }

  /// Episodes are looked at again whenever the details have been.
  var episodesExpiry: Date {
    guard wantsEpisodes, let detail else { return .distantFuture }
    guard let episodesChecked, episodesChecked >= detail.fetched else { return .distantPast }
    return .distantFuture
  }

  var detailExpiry: Date {
    guard let detail else { return .distantPast }
    let lifetime: TimeInterval = if changesOften(detail) { 7 * Self.day } else { termsLimit }
    let usual: Date = detail.fetched + lifetime
    guard let dayAfter = detail.coming?.adding(days: 1).localStart, dayAfter > detail.fetched else { return usual }
    return min(usual, dayAfter)
  }

  func expiry(of picture: Picture) -> Date {
    guard let kept = pictures[picture.template] else { return .distantPast }
    let hasOneSize = picture.widths.count < 2
    guard hasOneSize || kept.isSmall == wantsSmallPoster else { return .distantPast }
    return kept.fetched + termsLimit
  }

  /// In pixels.
  func width(of picture: Picture) -> Int {
    if wantsSmallPoster { return Self.smallWidth }
    return picture.aspect > 1 ? 600 : 340
  }

  /// How long anything may be kept. It is well within the 30 days that YouTube allows and TMDB's six months.
  var termsLimit: TimeInterval {
    if item.kind == .video { 21 * Self.day } else { Self.usualLifetime }
  }

  private var wantsEpisodes: Bool { item.kind == .tv && item.standing == .live }

  /// Whether its details change often: a show gains episodes, a release date moves, or a film to watch starts to
  /// stream.
  private func changesOften(_ detail: DetailSummary) -> Bool {
    let releases: [Day] = [detail.coming, detail.digital].compactMap(\.self)
    let isToCome = releases.contains { $0 >= Day(localAt: detail.fetched) }
    return item.kind == .tv || isToCome || awaitsSequel || (item.kind == .movie && marks.isToWatch)
  }
}
