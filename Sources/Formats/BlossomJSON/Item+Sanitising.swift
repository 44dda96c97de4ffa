import Catalog
import Library
import Platform

extension Item {
  /// With only such text, numbers and addresses as a service's reply could have given.
  var sanitised: Item {
    var item: Item = self
    item.name = name.singleLine
    item.overview = overview.paragraphs
    item.genres = genres.map(\.singleLine)
    item.byline = byline?.singleLine
    item.originalName = originalName?.singleLine
    item.note = note?.singleLine
    item.url = WebAddress.checked(url)
    item.mediaURL = WebAddress.checked(mediaURL)
    if picture?.isSound == false { item.picture = nil }
    if largePicture?.isSound == false { item.largePicture = nil }
    item.year = year.flatMap(Self.possibleYear)
    if let rating, !(0...10).contains(rating) { item.rating = nil }
    item.aliases = Array(aliases.prefix(TitleID.limitForOneTitle))
    return item
  }

  static func possibleYear(_ year: Int) -> Int? {
    if (1...9999).contains(year) { year } else { nil }
  }
}

extension Picture {
  fileprivate var isSound: Bool {
    (0.01...100).contains(aspect) && widths.allSatisfy((1...100_000).contains)
      && WebAddress.checked(template) == template && WebAddress.checked(fallback) == fallback
  }
}
