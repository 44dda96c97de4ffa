import Platform

/// One stretch of a list.
public struct Page: Hashable, Sendable {
  /// Where a list goes on. It names its source, so that a list never changes source part-way.
  public struct Cursor: Hashable, Sendable {
    let source: String
    let token: String
  }

  public var items: [Item]
  /// Nil on the last page.
  public var next: Cursor?
  package var origin: PageOrigin

  package init(items: [Item], next: Cursor? = nil, origin: PageOrigin) {
    self.items = items
    self.next = next
    self.origin = origin
  }
}

/// Where a page came from, and when.
package struct PageOrigin: Hashable, Sendable {
  package var service: Service
  /// A name for the list that is true of this source.
  package var heading: String
  /// What the user should know, such as that it holds only the first entries.
  package var remark: String?
  /// When the service said this. Nil for what is built in.
  package var fetched: Date?
  /// Why this is an old copy, or a stand-in from another source.
  package var failure: CatalogError?
}
