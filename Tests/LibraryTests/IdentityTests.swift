import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct IdentityTests {
  static let links = "Date,Name,Year,Letterboxd URI,Rating\n"

  let library = TestLibrary()
  let gift = item("tmdb:movie:8", "Gift", 2015) { $0.aliases = [ItemID(.imdb, .movie, "tt0000008")] }
  let otherGift = item("tmdb:movie:9", "Gift", 2015)
  var store: LibraryStore { library.store }

  func refresh(knowing titles: [Item]) async {
    library.advance(days: 40)
    _ = await library.refresher(ScriptedLookup(titles)).run()
  }

  @Test(
    arguments: [
      ["Const,Your Rating,Title,Year\ntt0000007,2,Gift,2015\ntt0000008,10,Gift,2015"],
      ["Const,Your Rating,Title,Year\ntt0000008,10,Gift,2015", "Const,Your Rating,Title,Year\ntt0000007,2,Gift,2015"],
      [links + "2024-01-01,Gift,2015,https://boxd.it/a,1\n2024-01-01,Gift,2015,https://boxd.it/b,5"],
      [links + "2024-01-01,Gift,2015,https://boxd.it/a,1", links + "2024-01-01,Gift,2015,https://boxd.it/b,5"],
      [links + "2024-01-01,Gift,2015,https://boxd.it/a,1\n2024-01-01,Gift,2016,https://boxd.it/b,5"],
      ["Title,Year,Your Rating\nGift,2015,2\nGift,2015,10"],
      ["Title,Year,Director,Your Rating,Watched Date\nGift,2015,A,2,2020-01-01\nGift,2015,B,10,2021-01-01"],
    ], [false, true])
  func twinsKeepTheirOwnRatingsThroughEverything(files: [String], isOnline: Bool) async throws {
    for _ in 0..<2 {
      for file in files { try await library.importing(file.utf8, lookup: isOnline ? ScriptedLookup([gift]) : nil) }
      #expect(try await library.ratings() == [2, 10])
      await refresh(knowing: [gift])
      #expect(try await library.ratings() == [2, 10])
    }
    #expect(try await Set(library.all().map(\.item.id)).count == 2)
    for format in [ExportFormat.csv, .json] {
      let other = TestLibrary()
      try await other.importing(library.exported(format).text.utf8, lookup: ScriptedLookup([gift]))
      _ = await other.refresher(ScriptedLookup([gift])).run()
      #expect(try await other.ratings() == [2, 10], "through \(format)")
      #expect(try await library.importing(other.exported(format).text.utf8).counts == [0, 2, 0, 0])
      #expect(try await library.ratings() == [2, 10])
    }
  }

  @Test(arguments: [ExportFormat.json, .csv])
  func namesakesThatNothingTellsApartStayApartThroughAnExport(format: ExportFormat) async throws {
    try await library.importing("Title,Year,Watched Date\nGift,2014,2020-01-01".utf8)
    try await store.toggleWatched(gift)
    let other = TestLibrary()
    try await other.importing(library.exported(format).text.utf8, lookup: ScriptedLookup([gift]))
    let days = try await other.all().compactMap(\.marks.watchedOn).sorted()
    #expect(days == [Day("2020-01-01"), library.today])
  }

  @Test func anIdThatIsProvenBeatsOneThatWasGuessed() async throws {
    let file = "Const,Your Rating,Title,Year\ntt0000007,2,Gift,2015\ntt0000008,10,Gift,2015"
    try await library.importing(file.utf8, lookup: ScriptedLookup([gift]))
    await refresh(knowing: [gift])
    #expect(try await library.marks(of: gift)?.rating == 10)
  }

  @Test func savingANamesakeNeverTouchesAnImportedRow() async throws {
    try await library.importing("Title,Year,Your Rating\nGift,2015,2".utf8)
    #expect(try await library.marks(of: otherGift) == nil)
    #expect(try await store.save(otherGift))
    try await store.rate(otherGift, 9)
    #expect(try await library.ratings() == [2, 9])
    // Once the row is found to be that very film, they are one, with the newer rating.
    await refresh(knowing: [otherGift])
    #expect(try await library.ratings() == [9])
  }

  @Test func deletingWhatIsNotSavedNeverTakesItsNamesake() async throws {
    try await store.save(gift)
    for namesake in [item("local:movie:a", "Gift", 2015), item("starter:movie:gift", "Gift", 2015)] {
      #expect(try await store.apply(.remove([namesake])).summary == "Gift is already deleted")
    }
    #expect(try await store.count() == 1)
  }

  @Test func aGuessNeverJoinsTwoEntriesThatEachHoldTheUsersWords() async throws {
    try await library.importing("Title,Year,Watched Date\nGift,2014,2020-01-01".utf8)
    try await store.toggleWatched(gift)
    await refresh(knowing: [gift])
    #expect(try await store.count() == 2)
    try await store.apply(.remove([gift]))
    try await store.save(gift)
    await refresh(knowing: [gift])
    #expect(try await library.all().map(\.marks.watchedOn) == [Day("2020-01-01")])
  }

  @Test func aGuessKeepsWhatTheFileSaidAndGoesWhenItIsDisproved() async throws {
    var withoutIMDbID = gift
    withoutIMDbID.aliases = []
    try await library.importing(
      "Const,Title,Year,Your Rating\ntt0000007,GIFT,2014,2".utf8, lookup: ScriptedLookup([withoutIMDbID]))
    #expect(try await library.all().map(\.item.id) == [gift.id])
    #expect(
      try await library.exported(.json).text.contains(#""guess":{"ids":["tmdb:movie:8"],"name":"GIFT","year":2014}"#))
    // Its details now give another IMDb id than the file did.
    await refresh(knowing: [gift])
    #expect(try await library.all().map(\.item) == [item("imdb:movie:tt0000007", "GIFT", 2014)])
    #expect(try await library.ratings() == [2])
  }

  @Test(arguments: [ExportFormat.json, .csv])
  func importingOnesOwnExportMakesNoProofOfAGuess(format: ExportFormat) async throws {
    try await library.importing("Const,Title,Year,Your Rating\ntt0000007,Gift,2015,2".utf8)
    try await library.importing((Self.links + "2024-01-01,Gift,2015,https://boxd.it/b,").utf8)
    #expect(try await library.importing(library.exported(format).text.utf8).counts == [0, 1, 0, 0])
    let entry = try #require(
      await store.read { try $0.entry(withAnyOf: [TitleID(ItemID(.imdb, .movie, "tt0000007"))]) })
    #expect(entry.titles.map(\.guess.isEmpty) == [true, false])
    #expect(entry.titles.last?.ids.contains { $0.text.hasSuffix("tt0000007") } == false)
  }

  @Test func recognisesATitleFromAnotherSourceButNotItsNamesake() async throws {
    let starter = item("starter:movie:gift", "GIFT", 2015)
    let others = [otherGift, item("tmdb:tv:8", "Gift", 2015), item("starter:movie:old", "Gift", 1986)]
    try await store.rate(gift, 6)
    #expect(try await Array(store.answer(MarksQuery(others + [starter])).keys) == [starter.id])
    #expect(try await store.apply(.save(starter, Detail(starter))).summary == "GIFT is already in Downloads")
    #expect(try await library.all().map(\.item.id) == [gift.id])
    #expect(try await store.answer(DetailQuery(gift)) == nil)
  }

  @Test func ratingANamesakeFromAnotherSourceOverwritesNothingUntilTheyAreProvenOne() async throws {
    let keyless = item("imdb:movie:tt0000008", "Gift", 2015) { $0.overview = "Described." }
    try await store.rate(keyless, 2)
    try await store.rate(item("tmdb:movie:8", "Gift", 2015), 9)
    #expect(try await library.ratings() == [2, 9])
    try await store.refresh(gift.id, with: Detail(gift))
    #expect(try await library.ratings() == [9])
    try await store.apply(.undo)
    #expect(try await library.ratings() == [2])
  }

  @Test func proofJoinsTwoEntriesAndUndoingOneLeavesTheOtherWhole() async throws {
    let imported = item("imdb:tv:tt0000008", "Regalo", 2015)
    var first = Marks(added: library.now, isWatched: true, watchedOn: library.today, isToWatch: false)
    first.viewings = 1
    first.doubt = .notAsked
    first.show = ShowSummary(state: .finished, hasEpisodes: false, isRewatching: false)
    try await store.toggleWatched(imported)
    library.advance(days: 3)
    try await store.rate(item("tmdb:movie:8", "Gift", 2015), 7)
    try await store.refresh(gift.id, with: Detail(gift))
    let joined = try await library.all()
    #expect(joined.map(\.item.id) == [gift.id])
    #expect(joined.map(\.marks.rating) == [7] && joined[0].marks.watchedOn == first.watchedOn)
    try await store.apply(.undo)
    #expect(try await library.all().map(\.marks) == [first])
  }

  @Test func aRowThatFitsTwoTitlesIsNeverTakenForTheSavedOne() async throws {
    try await store.save(gift)
    for file in ["Title,Your Rating\nGift,2", "Title,Year,Your Rating\nGift,2015,3"] {
      #expect(
        try await library.importing(file.utf8, lookup: ScriptedLookup([gift, otherGift])).counts == [0, 0, 1, 0])
    }
    #expect(try await store.save(otherGift))
    #expect(try await store.answer(MarksQuery([gift, otherGift])).values.map(\.rating) == [nil, nil])
    #expect(try await library.names(Filter()) == ["Gift", "Gift"])
  }

  @Test func theEntriesDoNotDependOnTheOrderOfTheTitles() {
    var random = SeededGenerator(seed: 1)
    let pool = ["tmdb:movie:1", "tmdb:movie:2", "imdb:movie:tt1", "imdb:tv:tt1", "boxd:movie:a", "boxd:movie:b"]
    for _ in 0..<300 {
      let titles = (0..<4).map { number in
        var title = Title(header: RecordHeader(id: RecordID(number), title: RecordID(number), created: number))
        title.ids = pool.shuffled(using: &random).prefix(1).map(TitleID.init(text:))
        title.guess = pool.shuffled(using: &random).prefix(.random(in: 0...1, using: &random)).map(TitleID.init(text:))
        return Entry(title)
      }
      let groups = [titles, titles.shuffled(using: &random)].map { titles in
        Set(Identity.entries(among: titles).map { $0.titles.map(\.id) })
      }
      #expect(groups[0] == groups[1] && groups[0].joined().count == 4)
      for entry in Identity.entries(among: titles) {
        #expect(!entry.ids.contains { one in entry.ids.contains { Identity.areDifferent([one], [$0]) } })
      }
    }
  }
}
