import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct ExportedHistoryTests {
  let library = TestLibrary()
  let film = item("tmdb:movie:1", "Paper Harbour", 1984)
  let show = item("tmdb:tv:1", "Slow Ferry", 2020)

  @Test(arguments: 1...12 as ClosedRange<UInt64>)
  func anyHistoryComesBackWholeAndOnlyOnce(seed: UInt64) async throws {
    var random = SeededGenerator(seed: seed)
    try await library.importing("Title,Year,Date Rated,Your Rating\nFilm 1,2001,2019-05-05,7\nOdd,,,".utf8)
    for _ in 0..<70 {
      try await library.store.apply(randomChange(using: &random))
      library.advance(days: [0, 0, 0, 1, 9].randomElement(using: &random) ?? 0)
    }
    let text = try await library.exported(.json).text
    let records = try await library.store.snapshot()
    #expect(try await library.importing(text.utf8).notes.isEmpty)
    #expect(try await library.store.snapshot() == records)

    let other = TestLibrary()
    other.clock.withLock { $0 = library.now }
    #expect(try await other.importing(text.utf8).skipped.isEmpty)
    let imported = try await other.store.snapshot()
    try await other.importing(text.utf8)
    #expect(try await other.store.snapshot() == imported)
    let (own, copied) = (try await library.history(), try await other.history())
    #expect(copied.difference(from: own).map(\.self) == [])

    for each in [library, other] { try await each.keep(guide) }
    #expect(try await other.all() == library.all())
    #expect(try await other.exported(.json).text == library.exported(.json).text)
    try await other.store.apply(.undo)
    #expect(try await other.history().isEmpty)
  }

  @Test func episodesStayOutOfTheFieldsThatAnOlderBlossomReads() async throws {
    try await log(show, .episode(EpisodeReference(season: 1, number: 2)), on: "2023-01-02", note: "Slow.")
    try await library.store.apply(.setStatus(show, .paused))
    try await library.store.apply(.add([Addition(show)], list: "Boats"))
    let id = try #require(await library.store.read { try $0.entry(withAnyOf: show.titleIDs) }??.viewings.first?.id)
    let witness = try #require(await library.store.read { $0.witness })
    let text = try await library.exported(.json).text
    #expect(
      text == """
        {"format":"blossom-downloads","version":1,"items":[
        {"added":"2023-11-15T12:00:00Z",\
        "episodes":[{"day":"2023-01-02","episode":2,"episodeID":"tmdb:episode:12","id":"\(id.base36)",\
        "note":"Slow.","origin":{"episodeAired":"2021-01-02","witness":"\(witness)"},"season":1}],\
        "item":{"aliases":[],"genres":[],"id":"tmdb:tv:1","name":"Slow Ferry","overview":"","year":2020},\
        "lists":[{"name":"Boats","place":1}],"numbering":"tmdb","status":"paused","viewings":[],\
        "watched":false,"watchedOn":"2023-01-02"}
        ],"lists":[{"name":"Boats"}]}

        """)
  }

  @Test func aListComesBackEvenInALibraryWithNoTitles() async throws {
    try await library.store.apply(.add([Addition(film)], list: "Later"))
    try await library.store.apply(.remove([film]))
    let other = TestLibrary()
    try await other.importing(library.exported(.json).text.utf8)
    #expect(try await other.store.answer(ListsQuery()) == [ListSummary(name: "Later", count: 0)])
  }

  @Test func aListThatIsThereKeepsItsOrderAndGainsWhatItLacks() async throws {
    let third = item("tmdb:movie:3", "Third")
    try await library.store.apply(.add([third, show, film].map { Addition($0) }, list: "Café"))
    let other = TestLibrary()
    try await other.store.apply(.add([Addition(film)], list: "cafe"))
    try await other.importing(library.exported(.json).text.utf8)
    #expect(try await other.names(Filter(list: "cafe")) == ["Paper Harbour", "Third", "Slow Ferry"])
    #expect(try await other.store.answer(ListsQuery()).map(\.name) == ["cafe"])
  }

  @Test func aDeletedViewingComesBackBesideAnotherOfItsDayOnlyIfAskedFor() async throws {
    for note in ["First.", "Second."] { try await log(film, on: "2023-01-02", note: note) }
    let text = try await library.exported(.json).text
    let other = TestLibrary()
    try await other.importing(text.utf8)
    for each in [library, other] {
      let first = try #require(await each.store.answer(HistoryQuery(film)).viewings.last)
      try await each.store.apply(.deleteViewings(film, [first.key]))
      #expect(try await each.importing(text.utf8).deleted == 1)
      #expect(try await each.notes(of: film).count == 1)
      try await each.importing(text.utf8, withDeleted: true)
      #expect(try await each.notes(of: film).sorted() == ["First.", "Second."])
    }
  }

  @Test func whatDiffersFromTheFileIsKeptAndNamed() async throws {
    try await log(film, on: "2023-01-02", note: "Mine.")
    try await library.store.apply(.setStatus(show, .paused))
    let text = try await library.exported(.json).text
    let report = try await library.importing(
      text.replacing("Mine.", with: "Theirs.").replacing("paused", with: "dropped").utf8)
    #expect(try await library.notes(of: film) == ["Mine."])
    #expect(try await library.marks(of: show)?.show?.state == .paused)
    #expect(report.notes.count == 2 && report.notes[0].contains("2023-01-02") && report.notes[1].contains("dropped"))
  }

  @Test func anotherSourcesEpisodesJoinByNumberAndMisfitsAreReported() async throws {
    try await log(show, .episode(EpisodeReference(season: 1, number: 1)), on: "2023-01-02")
    let report = try await importing(
      """
      "numbering":"tvmaze","episodes":[{"day":"2023-01-02","season":1,"episode":1,"episodeID":"tvmaze:episode:7"},
      {"season":1,"episode":2},{"season":9,"episode":1}]
      """)
    let history = try await library.store.answer(HistoryQuery(show))
    #expect(history.viewings.count == 3 && history.progress?.summary.watched == 2 && history.numbering == .tmdb)
    #expect(report.unplaced == 1 && report.showsWithUnplaced.map(\.item.id) == [show.id])
  }

  @Test func anOddValueCostsOnlyItself() async throws {
    let report = try await importing(
      """
      "status":"bored","lists":[{"name":" "},{"name":"A\\u001b[2J"}],"episodes":[{"episode":1},{"season":-1,"episode":1},
      {"season":9223372036854775807,"episode":9223372036854775807,"rating":11}]
      """)
    #expect(report.counts == [1, 0, 0, 0] && report.notes.count == 5)
    #expect(try await library.marks(of: show)?.lists == ["A [2J"])
    #expect(try await library.store.answer(HistoryQuery(show)).viewings.count == 1)
  }

  @Test func csvCarriesNotesOnOneLineAndSaysWhatItCannotHold() async throws {
    try await log(film, on: nil, note: "=1+1")
    try await log(film, on: "2023-01-02", note: "Wet,\n\"windy\".")
    try await log(show, .upToSeason(2), on: "2023-01-03")
    try await library.store.apply(.add([Addition(show)], list: "Boats"))
    let (text, notes) = try await library.exported(.csv)
    #expect(text.split(separator: "\n")[1].hasSuffix(#","'=1+1 | 2023-01-02: Wet,\n""windy"".",,,"#))
    #expect(notes.count == 2 && notes[0].contains("1 item had more") && notes[1].contains("no lists"))
    let records = try await library.store.snapshot()
    #expect(try await library.importing(text.utf8).notes.isEmpty)
    #expect(try await library.store.snapshot() == records)
  }

  /// Two seasons of three episodes, and two specials that have only their ids.
  private var guide: EpisodeGuide {
    var episodes: [Episode] = []
    for season in 1...2 {
      for place in 1...4 {
        var episode = Episode(id: "tmdb:episode:\(season)\(place)", season: season, number: place < 4 ? place : nil)
        episode.date = Day(year: 2020 + season, month: 1, day: place)
        episodes.append(episode)
      }
    }
    return EpisodeGuide(source: .tmdb, episodes: episodes, hasEnded: true)
  }

  private func log(_ item: Item, _ part: Subject.Part = .whole, on day: String?, note: String? = nil) async throws {
    let details = ViewingDetails(day: day.flatMap(Day.init), note: note)
    let receipt = try await library.store.apply(.viewing(Subject(item, part, episodes: .given(guide)), .log(details)))
    try #require(receipt.didChange)
  }

  private func importing(_ fields: String) async throws -> ImportReport {
    let item = #""item":{"id":"tmdb:tv:1","name":"Slow Ferry","overview":"","genres":[],"aliases":[]}"#
    return try await library.importing(
      #"{"format":"blossom-downloads","version":1,"items":[{\#(item),\#(fields)}]}"#.utf8)
  }

  private func randomChange(using random: inout SeededGenerator) -> Change {
    func pick<Value>(_ values: [Value]) -> Value { values[Int.random(in: values.indices, using: &random)] }
    let shows = (1...3).map { item("tmdb:tv:\($0)", "Show \($0)", 2020) }
    let films = (1...3).map { item("tmdb:movie:\($0)", "Film \($0)", 2001) }
    let list = pick(["Boats, old", "千と千尋", "\"Quoted\""])
    let details = ViewingDetails(
      day: pick([nil, library.today, library.today, Day("2021-06-01"), Day("2023-01-02")]),
      rating: pick([nil, nil, 3, 9]), note: pick([nil, nil, "Two\nlines.", "\u{1B}[2J\0 \\ \"é\""]))
    let part: Subject.Part = pick([
      .whole, .next, .next, .season(0), .season(1), .upToSeason(2), .episode(pick(guide.episodes).reference),
    ])
    let subject = Subject(pick(shows), part, episodes: .given(guide))
    return pick([
      .viewing(subject, .log(details)), .viewing(subject, .log(details)), .viewing(subject, .toggle),
      .viewing(subject, .unwatch(on: nil)), .viewing(Subject(pick(films)), .log(details)),
      .toggleWatched([pick(films + shows)]), .setStatus(pick(shows), pick(ShowStatus.allCases)),
      .rate([pick(films + shows)], pick([nil, 7])), .list(list, .toggle([pick(films + shows)])),
      .list(list, .move(pick(films + shows), .earlier)), pick([.remove([pick(films + shows)]), .undo]),
      .takeOffToWatch([pick(films + shows)]),
    ])
  }
}

extension TestLibrary {
  fileprivate func notes(of item: Item) async throws -> [String] {
    try await store.answer(HistoryQuery(item)).viewings.compactMap(\.details.note)
  }

  fileprivate func keep(_ guide: EpisodeGuide) async throws {
    for saved in try await all() where saved.item.kind == .tv {
      try await store.write(.otherChange) { store in
        if let entry = try store.entry(withAnyOf: saved.item.titleIDs) { try store.keep(guide, for: entry) }
      }
    }
  }

  /// What the records say, read without the exporter, and apart from their ids and times.
  fileprivate func history() async throws -> [String] {
    var lines: [String] = []
    for saved in try await all() {
      let entry = try #require(await store.read { try $0.entry(withAnyOf: saved.item.titleIDs) })
      let show: [Any?] = [entry.status, entry.rewatchingSince, entry.numbering, entry.rating, saved.marks.isToWatch]
      lines.append("\(saved.item.name) \(show)")
      let episodes = entry.viewings.filter { !$0.isOfWholeTitle }.sorted(by: Viewing.isEarlier)
      for var viewing in entry.distinctViewings + episodes {
        // An export sets this on a viewing of an unknown day, to keep it apart from the others.
        viewing.edited.remove(.day)
        lines.append("\(viewing.storedFields)")
      }
    }
    for list in try await store.answer(ListsQuery()) {
      lines.append("\(list.name) \(try await names(Filter(list: list.name)))")
    }
    return lines
  }
}
