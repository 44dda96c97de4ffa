import Platform

@testable import Catalog
@testable import Library

/// Every sort of change, on items and rows that overlap in names and ids, so that entries join and part.
struct RandomChanges {
  private static let shows = [
    item("tmdb:tv:1", "Dark", 2020), item("tvmaze:tv:1", "Dark", 2020), item("tmdb:tv:2", "Lost", 2004),
  ]
  private static let others = [
    item("tmdb:movie:1", "Heat", 1995) { $0.picture = poster("heat") }, item("starter:movie:heat", "Heat", 1995),
    item("tmdb:movie:8", "Gift", 2015), item("tmdb:movie:9", "Gift", 2015), item("itunes:song:1", "Song"),
  ]
  private static let parts: [Subject.Part] = [
    .whole, .next, .next, .at(1, 2), .at(2, 3), .season(0), .season(1), .upTo(2, 1), .upToSeason(2),
  ]
  private static let lists = ["Best", "best", "Worst"]

  let library: TestLibrary

  init(_ library: TestLibrary) { self.library = library }

  private var store: LibraryStore { library.store }

  /// Fills the cache, and leaves none of the shows saved.
  func keepEpisodes(_ episodes: [Episode]) async throws {
    for show in Self.shows {
      try await TestShow(in: library, show).list(episodes, from: show.id.source)
      try await store.apply(.remove([show]))
    }
  }

  func makeOne(using random: inout SeededGenerator) async throws {
    let some = Array((Self.shows + Self.others).shuffled(using: &random).prefix(Int.random(in: 1...2, using: &random)))
    let show = random.pick(Self.shows)
    let rating = Int.random(in: 1...3, using: &random)
    switch Int.random(in: 0..<20, using: &random) {
    case 0: try await store.apply(.add(some.map { Addition($0) }, list: random.pick([nil, "Best"])))
    case 1: try await store.apply(random.pick([.remove(some), .takeOffToWatch(some)]))
    case 2, 3: try await store.apply(.toggleWatched(some))
    case 4: try await store.apply(.rate(some, rating == 3 ? nil : rating))
    case 5:
      let rows = ["Heat,1995,", "Gift,2015,https://boxd.it/a", "Gift,2015,https://boxd.it/b", "Ran,1985,"]
      let chosen = rows.shuffled(using: &random).prefix(2).map { "\($0),\(rating),2020-01-0\(rating)" }
      try await library.importing(
        (["Name,Year,Letterboxd URI,Rating10,Watched Date"] + chosen).joined(separator: "\n").utf8)
    case 6: try await library.restore(from: library.backups.randomElement(using: &random)?.path)
    case 7: try await store.apply(.viewing(Subject(some[0]), viewingChange(using: &random)))
    case 8...12: try await store.apply(.viewing(Subject(show, random.pick(Self.parts)), viewingChange(using: &random)))
    case 13: try await store.apply(.setStatus(show, random.pick(ShowStatus.allCases)))
    case 14, 15: try await changeDiary(using: &random)
    case 16, 17: try await store.apply(.list(random.pick(Self.lists), .toggle(some)))
    default: try await changeList(using: &random)
    }
  }

  private func details(using random: inout SeededGenerator) -> ViewingDetails {
    ViewingDetails(
      day: random.pick([library.today, library.today, Day("2020-01-01"), Day("2020-12-31"), nil]),
      rating: random.pick([nil, nil, 2]), note: random.pick([nil, nil, "Two\nlines"]))
  }

  private func viewingChange(using random: inout SeededGenerator) -> ViewingChange {
    let details = details(using: &random)
    return random.pick([
      .toggle, .toggle, .toggle, .log(details), .log(details, fillsIn: true), .unwatch(on: nil),
      .unwatch(on: TypedDay(details.day)),
    ])
  }

  private func changeDiary(using random: inout SeededGenerator) async throws {
    guard let line = try await store.answer(DiaryQuery()).lines.randomElement(using: &random) else { return }
    let keys = line.viewings.map(\.key)
    let edit = Change.editViewings(line.saved.item, keys, from: line.viewings[0].details, to: details(using: &random))
    try await store.apply(random.pick([edit, edit, .deleteViewings(line.saved.item, keys)]))
  }

  private func changeList(using random: inout SeededGenerator) async throws {
    let list = random.pick(Self.lists)
    let members = try await store.answer(WindowQuery(Filter(list: list))).items
    guard let member = members.randomElement(using: &random)?.item else { return }
    let name = random.pick(Self.lists)
    let changes: [ListChange] = [
      .move(member, random.pick(ListMove.allCases)), .note(member, random.pick(["", "Soon."])), .takeOff([member]),
      .rename(to: name), .delete,
    ]
    try await store.apply(.list(list, random.pick(changes)))
  }
}

extension SeededGenerator {
  mutating func pick<Value>(_ values: [Value]) -> Value {
    values[Int.random(in: values.indices, using: &self)]
  }
}
