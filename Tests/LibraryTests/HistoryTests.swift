import Platform
import Testing

@testable import Catalog
@testable import Library

/// Undoing and redoing a change by itself, whatever has come since.
struct HistoryTests {
  let library = TestLibrary()
  let heat = item("tmdb:movie:1", "Heat", 1995)
  let ran = item("tmdb:movie:2", "Ran", 1985)
  var store: LibraryStore { library.store }

  @discardableResult
  private func take(_ direction: HistoryStep.Direction, _ number: Int) async throws -> Receipt {
    try await store.apply(.history(HistoryStep(direction, number: number)))
  }

  private func log(_ film: Item, note: String) async throws {
    try await store.apply(.viewing(Subject(film), .log(ViewingDetails(day: nil, rating: nil, note: note))))
  }

  @Test func aChangeKeepsItsNumberAndIsUndoneByItself() async throws {
    try await log(heat, note: "The diner")
    try await store.rate(ran, 8)
    #expect(try await take(.undo, 1).summary == "Undone: Logged Heat on an unknown day")
    #expect(try await library.names() == ["Ran"])
    try await store.rate(ran, 9)
    #expect(
      try await store.answer(ChangesQuery()).map { "\($0.number) \($0.isUndone)" } == ["3 false", "2 false", "1 true"])
    try await take(.redo, 1)
    #expect(try await library.notes() == ["The diner"])
    #expect(try await store.apply(.undo).number == 1)
  }

  @Test func aWrongNumberIsRefused() async throws {
    try await store.save(heat)
    #expect(try await take(.undo, 7).summary.hasPrefix("There is no change 7 "))
    #expect(try await take(.redo, 1).summary == "Change 1 (Saved Heat) is not undone.")
    try await take(.undo, 1)
    #expect(try await take(.undo, 1).summary == "Change 1 (Saved Heat) is undone already.")
  }

  @Test func aLaterChangeOfTheSameThingStandsInTheWayUntilItIsUndone() async throws {
    for rating in [5, 7, 9] { try await store.rate(heat, rating) }
    let refused = try await take(.undo, 2)
    #expect(refused.summary.contains("Change 3 (Rated Heat 9/10) came later, and stands in the way."))
    #expect(try await library.ratings() == [9])
    for number in [3, 2] { try await take(.undo, number) }
    #expect(try await library.ratings() == [5])
  }

  @Test func aLaterNoteKeepsTheViewingThatItIsOn() async throws {
    try await store.apply(.toggleWatched([heat, ran]))
    let edit = try await library.editing(note: "Written later")
    try await store.apply(edit)
    let question = try #require(try await take(.undo, 1).refusal?.question)
    #expect(question.question == "Undo the rest?")
    #expect(try await library.names() == ["Heat", "Ran"])
    try await store.apply(.history(question.step))
    #expect(try await library.names().count == 1)
    #expect(try await library.notes() == ["Written later"])
    try await take(.redo, 1)
    #expect(try await library.all().map(\.marks.viewings) == [1, 1])
  }

  @Test func aTitleAndAListStayForWhatWasPutThereLater() async throws {
    try await store.apply(.add([Addition(heat)], list: "Best"))
    try await store.rate(heat, 8)
    try await store.apply(.add([Addition(ran)], list: "Best"))
    #expect(try await take(.undo, 1).summary.hasSuffix("Later changes to Heat (1995) and the list Best stay"))
    #expect(try await library.names(Filter(list: "Best")) == ["Ran"])
    #expect(try await library.ratings() == [0, 8])
  }

  @Test func aLaterDeletionOfItsTitleStandsInTheWayOfAViewing() async throws {
    try await log(heat, note: "The diner")
    try await store.apply(.viewing(Subject(heat), .unwatch(on: nil)))
    try await store.apply(.remove([heat]))
    #expect(try await take(.undo, 2).summary.contains("Change 3 (Deleted Heat) came later"))
    for number in [3, 2] { try await take(.undo, number) }
    #expect(try await library.notes() == ["The diner"])
  }

  @Test func aRatingThatComesBackBringsItsTitle() async throws {
    try await store.save(heat)
    try await store.rate(heat, 8)
    for number in [2, 1] { try await take(.undo, number) }
    #expect(try await take(.redo, 2).summary.hasSuffix("That brought back Heat (1995)"))
    #expect(try await library.ratings() == [8])
  }

  @Test func whatWasLeftIsDoneOnceTheChangeInItsWayIsUndone() async throws {
    try await store.rate(heat, 9)
    try await store.apply(.remove([heat]))
    try await store.rate(heat, 3)
    var step = HistoryStep(.undo, number: 2)
    step.mayLeaveSome = true
    try await store.apply(.history(step))
    #expect(try await library.ratings() == [3])
    try await take(.undo, 3)
    #expect(try await library.ratings() == [9])
  }

  @Test func aTitleThatStayedGoesWithTheChangeThatKeptIt() async throws {
    try await store.save(heat)
    try await store.rate(heat, 5)
    for number in [1, 2] { try await take(.undo, number) }
    #expect(try await library.names() == [])
  }

  @Test func aChangeThatWasRedoneOutlastsTheUndoOfItsTwin() async throws {
    let file = "Title,Year,Rating10\nHeat,1995,8".utf8
    try await library.importing(file)
    try await store.apply(.undo)
    try await library.importing(file)
    try await take(.redo, 1)
    try await take(.undo, 2)
    #expect(try await library.ratings() == [8])
  }

  @Test(arguments: [1, 4, 5, 22, 52, 78] as [UInt64])
  func afterAnyUndoingAllThatIsRedoneGivesTheLibraryBack(seed: UInt64) async throws {
    var random = SeededGenerator(seed: seed)
    try await RandomChanges(library).keepEpisodes(TestShow.usualEpisodes)
    for _ in 0..<30 { try await RandomChanges(library).makeOne(using: &random) }
    func records() async throws -> [String] {
      try await store.timedRecords().filter { !$0.isDeleted }.map { "\($0.table.name) \($0.address.id) \($0.values)" }
    }
    let before = try await records()
    func turn(_ change: PastChange) async throws {
      var step = HistoryStep(change.isUndone ? .redo : .undo, number: change.number)
      step.mayLeaveSome = true
      try await store.apply(.history(step))
    }
    for _ in 0..<25 { try await turn(random.pick(store.answer(ChangesQuery()))) }
    // A list's name may be taken until another change has been redone.
    for _ in 0..<3 {
      for change in try await store.answer(ChangesQuery()).shuffled(using: &random) where change.isUndone {
        try await turn(change)
      }
    }
    let after = try await records()
    #expect(before.filter { !after.contains($0) } == [])
    // A deletion that was redone while its title held something else has kept the title.
    #expect(after.filter { !before.contains($0) && !$0.hasPrefix("titles") && !$0.hasPrefix("lists") } == [])
  }

  @Test func anEditOfWhatIsGoneWaitsForItToComeBack() async throws {
    try await log(heat, note: "First")
    try await store.apply(library.editing(note: "Second"))
    for number in [2, 1] { try await take(.undo, number) }
    #expect(try await take(.redo, 2).summary.hasSuffix("Bring that back first."))
    for number in [1, 2] { try await take(.redo, number) }
    #expect(try await library.notes() == ["Second"])
  }

  @Test func noUndoMakesTwoListsOfOneName() async throws {
    try await store.apply(.add([Addition(heat)], list: "Best"))
    try await store.apply(.list("Best", .rename(to: "Good")))
    try await store.apply(.add([Addition(ran)], list: "Best"))
    #expect(try await take(.undo, 2).summary.contains("another list has that name now"))
    #expect(try await store.answer(ListsQuery()).map(\.name) == ["Best", "Good"])
  }

  @Test(arguments: [20, 21]) func aLargeChangeOfAnotherRunNeedsAYes(count: Int) async throws {
    let cautious = Change.history(HistoryStep(.undo, isCautious: true))
    try await store.apply(.rate(manyFilms(count), 5))
    #expect(try await store.apply(cautious).didChange)
    try await store.apply(.redo)
    let receipt = try await library.reopened().apply(cautious)
    #expect(receipt.didChange == (count == 20))
    #expect((receipt.refusal?.question?.reason.hasSuffix("concerns 21 titles.") == true) == (count == 21))
  }

  @Test func anUndoneChangeIsKeptForThirtyDaysFromTheUndo() async throws {
    try await store.save(heat)
    library.advance(days: 29)
    try await store.apply(.undo)
    library.advance(days: 29)
    for step in 0..<25 { try await store.rate(ran, step % 10 + 1) }
    #expect(try await take(.redo, 1).didChange)
  }

  @Test func aChangeUnderAWrongDateDeletesNoHistory() async throws {
    for step in 0..<25 { try await store.rate(heat, step % 10 + 1) }
    library.advance(days: 365)
    try await store.save(ran)
    library.advance(days: -365)
    #expect(try await store.answer(ChangesQuery()).count == 26)
  }

  @Test func oldChangesAreDeleted() async throws {
    try await store.save(heat)
    library.advance(days: 31)
    for step in 0..<25 { try await store.rate(heat, step % 10 + 1) }
    #expect(try await store.read { try $0.database.integer("SELECT min(change) FROM inverses") } == 2)
  }

  @Test func aRenamedListIsStillFoundByItsFormerNamesUntilAnotherTakesOne() async throws {
    try await store.apply(.add([Addition(heat)], list: "Spooky"))
    try await store.apply(.list("Spooky", .rename(to: "Autumn")))
    try await store.apply(.list("Autumn", .rename(to: "October")))
    for name in ["spooky", "Autumn", "October"] {
      #expect(try await store.answer(WindowQuery(Filter(list: name))).listName == "October")
      #expect(try await library.names(Filter(text: "list:\(name)")) == ["Heat"])
    }
    try await store.apply(.add([Addition(ran)], list: "Spooky"))
    #expect(try await library.names(Filter(list: "Spooky")) == ["Ran"])
  }

  @Test func aTitleThatCameBackToHoldARatingGoesWithIt() async throws {
    try await log(heat, note: "The diner")
    try await store.rate(heat, 8)
    try await store.rate(heat, nil)
    for number in [1, 3] { try await take(.undo, number) }
    #expect(try await library.ratings() == [8])
    try await take(.undo, 2)
    #expect(try await library.names() == [])
    try await take(.redo, 1)
    #expect(try await library.notes() == ["The diner"])
  }

  @Test func aNewListUnderAFormerNameSaysWhereTheOldOneIs() async throws {
    try await store.apply(.add([Addition(heat)], list: "Best"))
    try await store.apply(.list("Best", .rename(to: "Best of 1995")))
    let summary = try await store.apply(.add([Addition(ran)], list: "Best")).summary
    #expect(summary == "Added Ran to the new list Best. The list that had that name is now Best of 1995")
  }
}
