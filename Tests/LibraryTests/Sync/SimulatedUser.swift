import Platform

@testable import Catalog
@testable import Formats
@testable import Library

/// One random thing done in one library, to a few titles that overlap in names and ids.
struct SimulatedUser {
  private static let show = item("tmdb:tv:1", "Dark", 2017)
  private static let films = [
    item("tmdb:movie:1", "Heat", 1995), item("imdb:movie:tt1", "Heat", 1995), item("starter:movie:heat", "Heat", 1995),
    item("tmdb:movie:8", "Gift", 2015), item("tmdb:movie:9", "Gift", 2015),
  ]
  /// What a service says later, which proves two of those to be one.
  private static let fullHeat = item("tmdb:movie:1", "Heat", 1995) {
    $0.aliases = [ItemID(.imdb, .movie, "tt1")]
    $0.overview = "A heist."
  }
  private static let lists = ["Best", "Worst"]
  private static let files = [
    ["Heat,1995,,8,2020-01-01,Imported words", "Gift,2015,https://boxd.it/a,6,2020-01-02,", "Ran,1985,,,,"],
    ["Gift,2015,https://boxd.it/b,4,2020-01-02,", "Ran,1985,,9,2020-01-03,"],
    ["Heat,1995,,5,2020-01-01,Other words"],
  ].map { rows in
    Result {
      let text = (["Title,Year,URL,Rating10,Watched Date,Notes"] + rows).joined(separator: "\n")
      let batch = try FileParser.parse(Bytes(text.utf8), named: "films.csv")
      return batch
    }
  }

  let store: Store
  var random: SeededGenerator

  /// Returns words for the log.
  mutating func act() throws -> String {
    let recorder = ChangeRecorder(store)
    switch Int.random(in: 0..<12, using: &random) {
    case 0, 1:
      let index = random.pick([0, 0, 1, 2])
      var writer = RowWriter()
      try writer.write(Self.files[index].get(), with: recorder) { _ in }
      return try recorder.finish("Imported file \(index)").summary
    case 2:
      let described = random.pick([Self.fullHeat, Self.films[3]])
      guard let entry = try savedEntry(), entry.lead.name == described.name else { return "Looked nothing up" }
      try store.identify(entry.titles, of: entry, as: described)
      return "Learnt that \(entry.lead.ids) is \(described.id)"
    default: return try recorder.make(change()).summary
    }
  }

  private mutating func savedEntry() throws -> Entry? {
    let leads = try store.database.all("SELECT lead FROM listing ORDER BY lead") { RecordID($0.integer(0)) }
    return try leads.randomElement(using: &random).flatMap(store.entry(holding:))
  }

  private mutating func change() throws -> Change {
    let entry = try savedEntry()
    let any = random.pick(Self.films + [Self.show])
    let saved = entry.map { $0.lead.item(under: $0.ids) } ?? any
    let chosen = random.pick([any, saved])
    let list = random.pick(Self.lists)
    let details = ViewingDetails(
      day: random.pick([Day("2020-01-01"), Day("2020-02-02"), nil]), rating: random.pick([nil, 3, 7]),
      note: random.pick([nil, "Note \(random.next())", "Note \(random.next())"]))
    let viewing = entry?.viewings.randomElement(using: &random)
    let shown = viewing.map { ViewingDetails(day: $0.day, rating: $0.rating, note: $0.note) } ?? details
    let keys = viewing.map { [$0.key] } ?? []
    let episode = Subject(Self.show, .at(1, random.pick([1, 2])), episodes: .unavailable("offline"))
    let listed = try ChangesQuery().read(from: store).randomElement(using: &random)
    var step = HistoryStep(listed?.isUndone == true ? .redo : .undo, number: listed?.number)
    step.mayLeaveSome = true
    return random.pick([
      .history(step), .history(step), .history(step), .save(any, nil), .remove([saved]), .remove([saved]),
      .takeOffToWatch([saved]),
      .toggleWatched([chosen]),
      .rate([chosen], random.pick([nil, 2, 5, 9])), .rate([saved], random.pick([1, 10])),
      .viewing(Subject(chosen), .log(details)), .viewing(Subject(saved), .log(details)),
      .viewing(episode, .log(details)),
      .editViewings(saved, keys, from: shown, to: details), .editViewings(saved, keys, from: shown, to: details),
      .deleteViewings(saved, keys), .setStatus(Self.show, random.pick(ShowStatus.allCases)),
      .list(list, .toggle([chosen])), .list(list, .toggle([chosen])),
      .list(list, random.pick([.delete, .rename(to: random.pick(Self.lists)), .move(saved, .earlier)])),
      .match(saved, to: Addition(random.pick(Self.films))), .dismiss([any]), .undo, .undo, .redo,
    ])
  }
}
