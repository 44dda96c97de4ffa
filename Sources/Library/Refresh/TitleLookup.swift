import Catalog
import Platform

/// What Downloads needs from the services to match, fill in and refresh its items.
package protocol TitleLookup: Sendable {
  /// The least time between questions about titles that keeps to the rate of the services in use.
  var titleSpacing: Duration { get }
  /// The titles that a source in use knows under an IMDb id such as `tt0133093`.
  /// Nil when no live source is in use, so that the question stays open.
  func titles(withIMDbID id: String, kind: Kind?) async throws(CatalogError) -> [Item]?
  /// What a search for a name finds, best first, or nil as above. `year` narrows the search where a source can.
  func titles(named name: String, kind: Kind, year: Int?) async throws(CatalogError) -> [Item]?
  /// The details of an item, from the best source that knows one of its ids. Their item may have a new id.
  func detail(of item: Item) async throws(CatalogError) -> Detail
  /// A picture's file, in a size worth keeping.
  func pictureToKeep(_ picture: Picture) async throws(CatalogError) -> Bytes
}

extension CatalogClient: TitleLookup {
  package func pictureToKeep(_ picture: Picture) async throws(CatalogError) -> Bytes {
    try await file(of: picture, width: picture.aspect > 1 ? 600 : 340) { _ in true }
  }
}
