/// A named list. It is given by itself, so that an empty one comes in too.
package struct ImportedList: Codable, Equatable, Sendable {
  package var name: String
  package var description: String?

  package init(name: String, description: String? = nil) {
    self.name = name
    self.description = description
  }
}

/// A title's place on a named list.
package struct ImportedPlace: Codable, Equatable, Sendable {
  package var name: String
  /// Counting from 1.
  package var place: Int?
  package var note: String?

  package init(name: String, place: Int? = nil, note: String? = nil) {
    self.name = name
    self.place = place
    self.note = note
  }
}

/// A title that is not to be suggested.
package struct ImportedDismissal: Codable, Equatable, Sendable {
  package var ids: [String]
  package var name: String?
  package var year: Int?

  var record: Dismissal { Dismissal(ids: ids.map(TitleID.init(text:)), name: name ?? "", year: year) }
}
