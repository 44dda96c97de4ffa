import Catalog

/// An item with all that the library and the services know of it, as `show` prints it.
package struct DescribedItem: Sendable {
  package let item: Item
  package let marks: Marks?
  package let detail: Detail?
  package let files: OwnedTitle?
  /// Why there are no details. The rest is still worth having.
  package let failure: CatalogError?

  /// With no `detail` given, it takes the one that the library keeps, or else asks a service.
  package init(_ asked: Item, detail given: Detail?, library: LibraryStore, catalog: CatalogClient)
    async throws(StoreError)
  {
    let known: Item = try await library.answer(SavedItemQuery(asked.id))?.item ?? asked
    var detail: Detail? = given
    var failure: CatalogError?
    if detail == nil { detail = try await library.answer(DetailQuery(known)) }
    if detail == nil {
      do { detail = try await catalog.detail(of: known) } catch { failure = error }
    }
    item = detail?.item ?? known
    marks = try await library.answer(MarksQuery([known]))[known.id]
    files = try await library.answer(OwnedQuery([item]))[item.id]
    self.detail = detail
    self.failure = failure
  }

  package var report: ItemReport {
    var report = ItemReport(item, marks: marks, detail: detail)
    report.note(files)
    return report
  }
}
