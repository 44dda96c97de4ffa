/// A title that is not to be suggested.
package struct ImportedDismissal: Equatable, Sendable {
  package let ids: [TitleID]
  package let name: String
  package let year: Int?

  package init(ids: [TitleID], name: String, year: Int?) {
    self.ids = ids
    self.name = name
    self.year = year
  }

  var record: Dismissal { Dismissal(ids: ids, name: name, year: year) }
}
