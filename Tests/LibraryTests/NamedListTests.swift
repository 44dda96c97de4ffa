import Platform
import Testing

@testable import Catalog
@testable import Library

struct NamedListTests {
  let library = TestLibrary()
  let films = ["Ran", "Heat", "Alien"].map { item("tmdb:movie:\($0)", $0) }
  var store: LibraryStore { library.store }

  @discardableResult
  func make(_ change: ListChange, to name: String = "Best") async throws -> String {
    try await store.apply(.list(name, change)).summary
  }

  func names(on list: String = "Best") async throws -> [String] { try await library.names(Filter(list: list)) }

  @Test func togglingMakesTheListAndTakesOffOnlyIfAllAreOnIt() async throws {
    #expect(try await make(.toggle([films[0]])) == "Added Ran to the new list Best")
    #expect(try await make(.toggle(films), to: " bést ") == "Added 2 items to Best")
    try await make(.toggle([films[0]]), to: "Asia")
    #expect(try await names() == ["Ran", "Heat", "Alien"])
    #expect(try await library.marks(of: films[0])?.lists == ["Asia", "Best"])
    #expect(try await make(.toggle([films[0]])) == "Took Ran off Best")
    try await make(.toggle([films[0]]))
    #expect(try await names() == ["Heat", "Alien", "Ran"])
    #expect(try await store.answer(ListsQuery()) == [.init(name: "Asia", count: 1), .init(name: "Best", count: 3)])
  }

  @Test func oneItemThatIsNotOnTheListKeepsTheOthersOnIt() async throws {
    try await make(.toggle([films[0]]))
    #expect(try await make(.takeOff(films)) == "Heat is not on Best.")
    #expect(try await names() == ["Ran"])
  }

  @Test func aNoteThatGoesWithItsPlaceIsNamed() async throws {
    try await make(.toggle(films))
    try library.execute("UPDATE list_entries SET note = 'For the ending' WHERE list != 1")
    #expect(try await make(.takeOff([films[0]])).hasSuffix("off Best, with 1 note"))
    #expect(try await make(.delete) == "Deleted the list Best, with 2 notes, but none of its titles")
  }

  @Test func renamingKeepsTheTitlesAndFreesTheOldName() async throws {
    try await make(.toggle(films))
    #expect(try await make(.rename(to: "Finest")) == "Renamed Best to Finest")
    #expect(try await store.read { try $0.list(named: "Best") } == nil)
    try await make(.toggle([films[1]]))
    #expect(try await [names(), names(on: "Finest")] == [["Heat"], ["Ran", "Heat", "Alien"]])
    for name in ["FINEST", " ", String(repeating: "x", count: 101)] {
      #expect(try await store.apply(.list("Best", .rename(to: name))).refusal != nil)
    }
    #expect(try await make(.rename(to: "BEST")) == "Renamed Best to BEST")
  }

  @Test func deletingAListDeletesNoTitleAndUndoBringsItBackInOrder() async throws {
    try await make(.toggle(films))
    try await make(.move(films[0], .later))
    try await make(.delete)
    #expect(try await library.all().map(\.marks.lists) == [[], [], []])
    #expect(try await store.answer(ListsQuery()) == [])
    try await make(.toggle([films[2]]))
    #expect(try await names() == ["Alien"])
    for _ in 0..<2 { try await store.apply(.undo) }
    #expect(try await names() == ["Heat", "Ran", "Alien"])
  }

  @Test func aDeletedTitleLeavesItsListsUntilThatIsUndone() async throws {
    try await make(.toggle(films))
    try await store.apply(.remove([films[1]]))
    #expect(try await names() == ["Ran", "Alien"])
    try await store.apply(.undo)
    #expect(try await names() == ["Ran", "Heat", "Alien"])
  }

  @Test func aTitleMovesOnePlaceAndStopsAtTheEnds() async throws {
    try await make(.toggle(films))
    #expect(try await make(.move(films[2], .earlier)) == "Moved Alien to place 2 in Best")
    #expect(try await make(.move(films[0], .earlier)) == "Ran is already first in Best")
    #expect(try await make(.move(films[1], .later)) == "Heat is already last in Best")
    #expect(try await names() == ["Ran", "Alien", "Heat"])
    try await store.apply(.undo)
    #expect(try await names() == ["Ran", "Heat", "Alien"])
  }

  @Test func aTitleMovesToTheTopOrTheBottom() async throws {
    try await make(.toggle(films))
    #expect(try await make(.move(films[2], .toTop)) == "Moved Alien to place 1 in Best")
    #expect(try await make(.move(films[2], .toTop)) == "Alien is already first in Best")
    #expect(try await make(.move(films[0], .toBottom)) == "Moved Ran to place 3 in Best")
    #expect(try await names() == ["Alien", "Heat", "Ran"])
    for _ in 0..<2 { try await store.apply(.undo) }
    #expect(try await names() == ["Ran", "Heat", "Alien"])
  }

  @Test func aNoteIsWrittenChangedAndDeletedOnOneList() async throws {
    try await make(.toggle(films))
    try await store.apply(.list("Worst", .toggle(films)))
    #expect(try await make(.note(films[1], " Loud. ")) == "Wrote a note on Heat in Best")
    #expect(try await notes(on: "Best") == [nil, "Loud.", nil])
    #expect(try await notes(on: "Worst") == [nil, nil, nil])
    #expect(try await make(.note(films[1], "Long.")) == "Changed the note on Heat in Best")
    #expect(try await make(.note(films[1], "")) == "Deleted the note on Heat in Best")
    #expect(try await notes(on: "Best") == [nil, nil, nil])
    #expect(try await store.answer(HistoryQuery(films[1])).listNotes == [])
    try await store.apply(.undo)
    #expect(try await notes(on: "Best") == [nil, "Long.", nil])
  }

  @Test func aDeletedNoteDoesNotComeBackWithItsFile() async throws {
    try await make(.toggle(films))
    try await make(.note(films[0], "Wet."))
    let exported = try await library.exported(.json)
    try await make(.note(films[0], ""))
    try await library.importing(exported.text.utf8)
    #expect(try await notes(on: "Best") == [nil, nil, nil])
    try await make(.note(films[0], "Dry."))
    let report = try await library.importing(exported.text.utf8)
    #expect(report.notes == ["The file has a note on “Ran” in “Best”. Yours differs, and was kept."])
  }

  private func notes(on list: String) async throws -> [String?] {
    try await store.answer(WindowQuery(Filter(list: list))).items.map(\.listNote)
  }

  @Test func titlesThatShareAPlaceStillMoveByOne() async throws {
    try await make(.toggle(films))
    try library.execute("UPDATE list_entries SET place = 5; UPDATE members SET place = 5")
    let before = try await store.answer(WindowQuery(Filter(list: "Best"))).items.map(\.item)
    try await make(.move(before[0], .later))
    #expect(try await names() == [1, 0, 2].map { before[$0].name })
  }
}
