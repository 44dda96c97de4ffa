/// The fields that most services share.
extension JSON {
  var day: Day? { string.flatMap(Day.init) }

  var address: String? { WebAddress.checked(string) }

  /// An id's key, written as a number or as text.
  var key: String? { ItemID.validKey(string ?? integer.map(String.init)) }

  var texts: [String] { list.compactMap(\.text) }

  /// A rating out of 10. Services write 0 for none.
  var rating: Double? {
    guard let number, number > 0, number <= 10 else { return nil }
    return number
  }

  var minutes: Int? {
    guard let integer, (1...100_000).contains(integer) else { return nil }
    return integer
  }

  func imdbID(_ kind: Kind) -> ItemID? {
    guard let string, Link.isIMDbID(string) else { return nil }
    return ItemID(.imdb, kind, string)
  }

  /// This value, or another where this one is missing.
  func or(_ other: JSON) -> JSON {
    if exists { self } else { other }
  }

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
