import Catalog
import Library
import Platform

extension ExportedEntry {
  /// An item whose ids are only text.
  private struct ForeignItem: Decodable {
    let id: String
    let name: String
    let year: Int?
    let aliases: [String]?
  }

  /// An item with an id from a source that this version does not know comes in by its name and year, with that id.
  init(from decoder: any Decoder) throws {
    let container: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    otherIDs = try container.decodeIfPresent([String].self, forKey: .otherIDs)
    do { item = try container.decode(Item.self, forKey: .item) } catch {
      guard let foreign = try? container.decode(ForeignItem.self, forKey: .item) else { throw error }
      let ids: [TitleID] = ([foreign.id] + (foreign.aliases ?? [])).compactMap(TitleID.init(written:))
      let unknown: [String] = ids.filter { ItemID($0.text) == nil }.map(\.text)
      let kind: Kind = foreign.id.contains(":tv:") ? .tv : .movie
      guard !unknown.isEmpty,
        let bare = Item(importedName: foreign.name, year: foreign.year, kind: kind, ids: ids.compactMap(\.itemID))
      else { throw error }
      item = bare
      otherIDs = unknown + (otherIDs ?? [])
    }
    added = try container.decodeIfPresent(Date.self, forKey: .added)
    watched = try container.decodeIfPresent(Bool.self, forKey: .watched)
    watchedOn = try container.decodeIfPresent(Day.self, forKey: .watchedOn)
    watchAgain = try container.decodeIfPresent(Bool.self, forKey: .watchAgain)
    offWatchlist = try container.decodeIfPresent(Bool.self, forKey: .offWatchlist)
    rating = try container.decodeIfPresent(Int.self, forKey: .rating)
    viewings = try container.decodeIfPresent([ExportedViewing].self, forKey: .viewings)
    guess = try container.decodeIfPresent(ImportedGuess.self, forKey: .guess)
    episodes = try container.decodeIfPresent([ExportedViewing].self, forKey: .episodes)
    status = try container.decodeIfPresent(String.self, forKey: .status)
    rewatchingSince = try container.decodeIfPresent(Day.self, forKey: .rewatchingSince)
    numbering = try container.decodeIfPresent(String.self, forKey: .numbering)
    lists = try container.decodeIfPresent([ImportedPlace].self, forKey: .lists)
    note = try container.decodeIfPresent(String.self, forKey: .note)
    seasonRatings = try container.decodeIfPresent([ExportedSeasonRating].self, forKey: .seasonRatings)
    record = try container.decodeIfPresent(String.self, forKey: .record)
  }
}
