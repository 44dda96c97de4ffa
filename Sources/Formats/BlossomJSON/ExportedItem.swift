import Catalog
import Library
import Platform

/// An item as a JSON export has it.
struct ExportedItem: Codable {
  /// An item whose ids are only text.
  private struct Foreign: Decodable {
    let id: String
    let name: String
    let year: Int?
    let aliases: [String]?
  }

  let value: Item
  /// Those from a source that this version does not know. The item then comes in by its name and year.
  private(set) var foreignIDs: [String] = []

  init(_ item: Item) { value = item }

  init(from decoder: any Decoder) throws {
    do { value = try Item(from: decoder) } catch {
      guard let foreign = try? Foreign(from: decoder) else { throw error }
      let ids: [TitleID] = ([foreign.id] + (foreign.aliases ?? [])).compactMap(TitleID.init(written:))
      foreignIDs = ids.filter { ItemID($0.text) == nil }.map(\.text)
      let kind: Kind = if foreign.id.contains(":tv:") { .tv } else { .movie }
      guard !foreignIDs.isEmpty,
        let bare = Item(importedName: foreign.name, year: foreign.year, kind: kind, ids: ids.compactMap(\.itemID))
      else { throw error }
      value = bare
    }
  }

  func encode(to encoder: any Encoder) throws { try value.encode(to: encoder) }
}

extension Item {
  /// With only such text, numbers and addresses as a service's reply could have given.
  var sanitised: Item {
    var item = self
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
