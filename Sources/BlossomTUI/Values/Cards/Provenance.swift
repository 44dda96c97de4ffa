import Catalog
import Platform

/// Whose titles show, and how fresh they are.
struct Provenance {
  let service: Service
  /// Nil for what is built in, and until the first page has come.
  var fetched: Date?
  /// Why this is an old copy, a stand-in or not there at all.
  var failure: CatalogError?
  var remark: String?
  var isLoading: Bool = false
  var couldNotRefresh: Bool = false

  /// When it was fetched, if that is old enough to mention.
  func staleSince(at now: Date) -> Date? {
    guard let fetched, couldNotRefresh || now.timeIntervalSince(fetched) > 6 * 3600 else { return nil }
    return fetched
  }
}
