import Platform

/// The fields that most services share.
extension JSON {
  var day: Day? { string.flatMap(Day.init) }

  var address: String? { WebAddress.checked(string) }

  /// An id's key, written as a number or as text.
  var key: String? { (string ?? integer.map(String.init)).flatMap { ItemID.isValid(key: $0) ? $0 : nil } }

  var texts: [String] { list.compactMap(\.text) }

  /// A rating out of 10. Services write 0 for none.
  var rating: Double? { number.flatMap { $0 > 0 && $0 <= 10 ? $0 : nil } }

  var minutes: Int? { integer.flatMap { (1...100_000).contains($0) ? $0 : nil } }

  func imdbID(_ kind: Kind) -> ItemID? { string.flatMap { Link.isIMDbID($0) ? ItemID(.imdb, kind, $0) : nil } }

  func picture(aspect: Double) -> Picture? { address.map { Picture($0, aspect: aspect) } }
}

extension Item {
  /// Nil for a row without an id or a name, which is dropped.
  init?(_ source: ItemID.Source, _ kind: Kind, key: String?, name: String?, date: Day? = nil) {
    guard let key, let name else { return nil }
    self.init(id: ItemID(source, kind, key), name: name, year: date?.year)
    self.date = date
  }
}
