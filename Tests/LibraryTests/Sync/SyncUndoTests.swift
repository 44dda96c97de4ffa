import Platform
import Testing

@testable import Catalog
@testable import Library

/// What undo takes back in libraries that sync, and what it leaves.
struct SyncUndoTests {
  private let heat = item("tmdb:movie:1", "Heat", 1995)
  private let ran = item("tmdb:movie:2", "Ran", 1985)
  private let file = "Title,Year,Rating10,Watched Date\nHeat,1995,8,2020-01-01".utf8

  /// As the app's sync, which is another process.
  private func syncInTheBackground(_ two: TwoLibraries) async throws {
    let other = LibraryStore(path: two.laptop.path, now: two.laptop.store.now)
    _ = try await HostSync(library: other, channel: Wire(to: two.server.store), host: "server").run(SyncOptions())
  }

  @Test(arguments: TwoLibraries.Way.allCases)
  func aSlipThatWasUndoneLeavesTheOtherMachinesTitleAsItWas(way: TwoLibraries.Way) async throws {
    for slip in [Change.save(heat, nil), .toggleWatched([heat]), .rate([heat], 9), .list("Best", .toggle([heat]))] {
      let two = try TwoLibraries(way)
      for change in [Change.rate([heat], 5), .list("Best", .toggle([heat]))] {
        try await two.make(change, on: two.server)
      }
      try await two.make(slip, on: two.laptop)
      try await two.make(.undo, on: two.laptop)
      #expect(try await two.sync().came.deletedTitles == 0)
      #expect(try await two.both { try await $0.ratings() } == [5])
      #expect(try await two.both { try await $0.all().map { $0.marks.isToWatch && !$0.marks.isWatched } } == [true])
      #expect(try await two.both { try await $0.store.answer(ListsQuery()).map(\.count) } == [1])
    }
  }

  @Test(arguments: [true, false]) func anImportThatWasUndoneLeavesTheOtherMachines(isFirst: Bool) async throws {
    let two = try TwoLibraries()
    two.server.advance(days: isFirst ? 1 : -1)
    try await two.laptop.importing(file)
    try await two.server.importing(file)
    two.laptop.advance(days: 2)
    try await two.make(.undo, on: two.laptop)
    #expect(try await two.sync().went.isEmpty)
    #expect(try await two.both { try await $0.all().map { [$0.marks.rating, $0.marks.viewings] } } == [[8, 1]])
  }

  @Test(arguments: TwoLibraries.Way.allCases)
  func undoingAnImportAfterASyncLeavesWhatTheOtherMachineHadBefore(way: TwoLibraries.Way) async throws {
    let two = try TwoLibraries(way)
    try await two.server.importing(file)
    for library in [two.laptop, two.server] { library.advance(days: 1) }
    try await two.laptop.importing((String(file) + "\nRan,1985,7,2020-02-02").utf8)
    try await two.sync()
    for _ in 0..<2 {
      let summary = try await two.make(.undo, on: two.laptop).summary
      try await two.sync()
      #expect(summary.hasPrefix("Undone"))
      #expect(try await two.both { try await $0.all().map { [$0.marks.rating, $0.marks.viewings] } } == [[8, 1]])
      try await two.make(.redo, on: two.laptop)
      try await two.sync()
      #expect(try await two.both { try await $0.ratings().compactMap(\.self).sorted() } == [7, 8])
    }
  }

  @Test func undoingASaveThatHasTravelledTravelsToo() async throws {
    let two = try TwoLibraries()
    try await two.make(.save(heat, nil), on: two.laptop)
    try await two.sync()
    try await two.make(.undo, on: two.laptop)
    #expect(try await two.sync().went.description == "1 deleted title")
  }

  @Test func undoPassesOverASyncThatFollowedTheUsersChange() async throws {
    let two = try TwoLibraries()
    try await two.make(.save(ran, nil), on: two.server)
    try await two.make(.rate([heat], 5), on: two.laptop)
    try await two.make(.remove([heat]), on: two.laptop)
    try await syncInTheBackground(two)
    var said: [String] = []
    for step in [Change.undo, .undo, .undo, .redo, .redo] {
      said.append(try await two.laptop.store.apply(step).summary)
    }
    #expect(
      said == [
        "Undone: Deleted Heat, with 1 rating", "Undone: Rated Heat 5/10", "Nothing to undo", "Redone: Rated Heat 5/10",
        "Redone: Deleted Heat, with 1 rating",
      ])
    #expect(try await two.laptop.names() == ["Ran"])
  }

  @Test func laterAndFromACommandUndoStillPassesOverTheSync() async throws {
    let two = try TwoLibraries()
    try await two.make(.save(ran, nil), on: two.server)
    try await two.make(.save(heat, nil), on: two.laptop)
    two.laptop.advance(days: 3)
    try await syncInTheBackground(two)
    #expect(try await two.laptop.reopened().apply(.undo).summary == "Undone: Saved Heat")
    #expect(try await two.laptop.store.answer(ChangesQuery()).map(\.author) == [.sync, .you])
  }

  @Test(arguments: TwoLibraries.Way.allCases)
  func undoingASlipLeavesWhatASyncHasAddedToItsTitle(way: TwoLibraries.Way) async throws {
    let two = try TwoLibraries(way)
    let review = ViewingDetails(day: Day("2020-01-01"), rating: nil, note: "A review")
    try await two.make(.viewing(Subject(heat), .log(review)), on: two.server)
    try await two.make(.toggleWatched([heat]), on: two.laptop)
    try await two.sync()
    #expect(try await two.make(.undo, on: two.laptop).summary.hasSuffix("Later changes to Heat (1995) stay"))
    try await two.sync()
    #expect(try await two.both { try await $0.viewings(of: heat) + $0.notes() } == ["2020-01-01", "A review"])
  }

  enum Moment: CaseIterable { case beforeAnySync, afterTheOtherHasIt, afterBothHaveMet }

  @Test(arguments: Moment.allCases, [true, false])
  func undoingAMistakenRatingLeavesTheOtherMachines(moment: Moment, wasRated: Bool) async throws {
    let two = try TwoLibraries(.folder)
    try await two.make(wasRated ? .rate([heat], 5) : .save(heat, nil), on: two.laptop)
    try await two.sync()
    try await two.make(.rate([heat], 9), on: two.server)
    try await two.make(.rate([heat], 1), on: two.laptop)
    if moment != .beforeAnySync {
      for library in [two.laptop, two.server] { try await two.syncFolder(of: library) }
    }
    if moment == .afterBothHaveMet { try await two.syncFolder(of: two.laptop) }
    try await two.make(.undo, on: two.laptop)
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [9])
  }

  @Test func aRatingThatGaveWayLongAgoDoesNotComeBackWithALaterUndo() async throws {
    let two = try TwoLibraries()
    try await two.make(.rate([heat], 9), on: two.server)
    try await two.make(.rate([heat], 7), on: two.laptop)
    try await two.sync()
    for change in [Change.rate([heat], 1), .undo] { try await two.make(change, on: two.laptop) }
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [7])
  }

  @Test func undoingASyncAsksFirstSinceThatTravels() async throws {
    let two = try TwoLibraries()
    try await two.make(.save(ran, nil), on: two.server)
    try await two.sync()
    let receipt = try await two.make(.history(HistoryStep(.undo, number: 1, isCautious: true)), on: two.laptop)
    #expect(receipt.refusal?.question?.reason.hasSuffix("will be undone there too.") == true)
    #expect(try await two.laptop.names() == ["Ran"])
  }

  @Test func aSyncLeavesTheChanceToRedo() async throws {
    let two = try TwoLibraries()
    try await two.make(.save(ran, nil), on: two.server)
    try await two.make(.rate([heat], 5), on: two.laptop)
    try await two.make(.undo, on: two.laptop)
    try await syncInTheBackground(two)
    #expect(try await two.make(.redo, on: two.laptop).summary == "Redone: Rated Heat 5/10")
    let command = LibraryStore(path: two.laptop.path, now: two.laptop.store.now)
    #expect(try await command.apply(.undo).summary == "Undone: Rated Heat 5/10")
    #expect(try await two.laptop.names() == ["Ran"])
  }

  @Test(arguments: [Change.undo, .redo]) func noStepPassesOverASyncThatWroteTheSameRecord(step: Change) async throws {
    let two = try TwoLibraries()
    try await two.make(.rate([heat], 5), on: two.laptop)
    try await two.sync()
    try await two.make(.rate([heat], 7), on: two.laptop)
    if step == .redo { try await two.make(.undo, on: two.laptop) }
    try await two.make(.rate([heat], 9), on: two.server)
    try await syncInTheBackground(two)
    let said = try await two.make(step, on: two.laptop).summary
    let refused = "Change 3 (Synced with server (1 changed rating)) came later, and stands in the way."
    #expect(said.hasSuffix(step == .undo ? "Later changes to Heat (1995) stay" : refused))
    #expect(try await two.laptop.ratings() == [9])
  }

  @Test func neitherUndoNorRestoreDropsAKeptNote() async throws {
    let two = try TwoLibraries()
    let first = ViewingDetails(day: nil, rating: nil, note: "First")
    try await two.make(.viewing(Subject(heat), .log(first)), on: two.laptop)
    try await two.sync()
    let backup = two.laptop.folder + "/backup"
    try two.laptop.execute("VACUUM INTO '\(backup)'")
    try await two.make(two.server.editing(note: "Earlier"), on: two.server)
    try await two.make(two.laptop.editing(note: "Later"), on: two.laptop)
    try await two.make(.save(ran, nil), on: two.server)
    try await two.sync()
    try await two.make(two.laptop.undoingLatest(), on: two.laptop)
    _ = try await two.laptop.store.restore(two.laptop.store.planRestore(from: backup))
    try await two.sync()
    #expect(try await two.both { try await $0.notes() + $0.lostNotes() } == ["First", "Earlier"])
  }

  @Test func aNoteThatAnUndoPutsBackIsNoLongerListedAsLost() async throws {
    let two = try TwoLibraries()
    try await two.make(.viewing(Subject(heat), .log(ViewingDetails(day: nil, rating: nil, note: nil))), on: two.laptop)
    try await two.sync()
    try await two.make(two.laptop.editing(note: "Earlier"), on: two.laptop)
    try await two.make(two.server.editing(note: "Later"), on: two.server)
    try await two.sync()
    try await two.make(two.laptop.undoingLatest(), on: two.laptop)
    #expect(try await two.laptop.notes() + two.laptop.lostNotes() == ["Earlier"])
  }
}
