import BlossomTUI
import Catalog
import Library
import Platform

/// An item as the command line prints it. Scripts rely on these field names.
struct ItemReport: Encodable {
  struct Offers: Encodable {
    let region: String
    let stream: [String]
    let rent: [String]
    let buy: [String]
    let credit: String = "JustWatch"
  }

  let id: ItemID
  let kind: Kind
  let name: String
  let year: Int?
  let date: Day?
  let url: String?
  let overview: String?
  let rating: Double?
  let genres: [String]?
  let by: String?
  let note: String?
  let added: Day?
  let watched: Bool?
  let watchedOn: Day?
  let myRating: Int?
  let tagline: String?
  let minutes: Int?
  let ageRating: String?
  let cast: [String]?
  let trailer: String?
  let whereToWatch: Offers?

  init(_ item: Item, marks: Marks? = nil, detail: Detail? = nil) {
    id = item.id
    kind = item.kind
    name = item.name
    year = item.year
    date = item.date
    url = item.url
    overview = item.overview.nonEmpty
    rating = item.rating
    genres = item.genres.isEmpty ? nil : item.genres
    by = item.byline
    note = item.note
    added = marks.map { Day(localAt: $0.added) }
    watched = marks?.isWatched
    watchedOn = marks?.watchedOn
    myRating = marks?.rating
    tagline = detail?.tagline
    minutes = detail?.minutes
    ageRating = detail?.ageRating
    cast = detail?.cast.isEmpty == false ? detail?.cast.map(\.name) : nil
    trailer = detail?.trailer?.url
    whereToWatch = detail?.availability.map { Offers(region: $0.region, stream: $0.stream, rent: $0.rent, buy: $0.buy) }
  }

  /// The id, the name and the year, parted by tabs for `cut` and `fzf`.
  var line: String { "\(id)\t\(name.singleLine)\t\(year.map(String.init) ?? "")" }

  var page: String {
    var rows: [String] = []
    func add(_ label: String, _ value: String?, suffix: String = "") {
      guard let value = value?.singleLine.nonEmpty else { return }
      rows.append(label + String(repeating: " ", count: 12 - label.count) + value + suffix)
    }
    add("Id", id.description)
    add("By", by)
    add("Note", note)
    add("Date", date?.description)
    add("Rating", rating.map(Words.score))
    add("Genres", genres?.joined(separator: ", "))
    add("Runtime", minutes.map(Words.runtime))
    add("Age rating", ageRating)
    add("Cast", cast?.prefix(8).joined(separator: ", "))
    for (label, names) in [("Stream", whereToWatch?.stream), ("Rent", whereToWatch?.rent), ("Buy", whereToWatch?.buy)] {
      add(label, names?.joined(separator: ", "), suffix: " (\(Words.providerCredit))")
    }
    add("Trailer", trailer)
    add("Link", url)
    add("Saved", added?.description)
    if watched == true { add("Watched", watchedOn?.description ?? "yes") }
    add("You rated", myRating.map(String.init), suffix: "/10")
    let title: String = name.singleLine + (year.map { " (\($0))" } ?? "")
    return [title, tagline?.singleLine, overview?.paragraphs, rows.joined(separator: "\n")].compactMap { $0 }.joined(
      separator: "\n\n")
  }

  static func print(_ reports: [ItemReport], asJSON: Bool, isUpcoming: Bool = false) throws {
    if asJSON { return try printJSON(reports) }
    let lines: [String] = reports.map { $0.line + (isUpcoming ? "\t\($0.date?.description ?? "")" : "") }
    if !lines.isEmpty { try Console.print(lines.joined(separator: "\n")) }
  }

  static func printJSON(_ value: some Encodable) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    try Console.print(String(decoding: encoder.encode(value), as: UTF8.self))
  }
}
