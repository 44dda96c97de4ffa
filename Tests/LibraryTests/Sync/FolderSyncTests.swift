import Platform
import Testing

@testable import Catalog
@testable import Library

struct FolderSyncTests {
  private let heat = item("tmdb:movie:1", "Heat", 1995)
  private let ran = item("tmdb:movie:2", "Ran", 1985)
  private let two: TwoLibraries

  init() throws { two = try TwoLibraries(.folder) }

  private var paths: [String] { Files.names(in: two.folder).sorted().map { "\(two.folder)/\($0)" } }

  /// Puts a file of these lines in the folder, as another machine's.
  private func plant(_ lines: [String], format: Int = 1) throws {
    let header = #"{"format":\#(format),"after":0,"through":5,"subjects":1,"deletedTitles":0}"#
    var bytes = Bytes()
    try Gzip(.packing).feed(Bytes(([header] + lines).map { $0 + "\n" }.joined().utf8), isLast: true) { bytes += $0 }
    try Files.replace("\(two.folder)/other.0.5.\(bytes.count).blossom", with: bytes)
  }

  private func title(named name: String) -> String {
    #"{"table":"titles","title":5,"id":5,"created":9,"fields":{"kind":"movie","name":"\#(name)","added":0,"#
      + #""ids":"tmdb:movie:5","guess":"","is_ambiguous":0,"is_chosen":0}}"#
  }

  @Test func aFolderThatIsNotThereIsNotMade() async throws {
    try await two.make(.save(heat, nil), on: two.laptop)
    try Files.removeEmptyFolder(two.folder)
    #expect(await syncFailure { try await two.syncFolder(of: two.laptop) }.hasPrefix("There is no folder"))
    #expect(!Files.exists(two.folder))
  }

  @Test func aFolderThatHasLostAllItsFilesMayBeADiskThatIsNotMounted() async throws {
    try await two.make(.save(ran, nil), on: two.server)
    #expect(try await two.sync().warnings.isEmpty)
    for path in paths { try Files.removeFile(path) }
    #expect(try await two.syncFolder(of: two.laptop).warnings.first?.hasSuffix("Is its disk mounted?") == true)
  }

  @Test func aRatingThatWasClearedAndGivenAnewInTwoFilesIsAChange() async throws {
    try await two.make(.rate([heat], 5), on: two.server)
    try await two.sync()
    for rating in [nil, 9] {
      try await two.make(.rate([heat], rating), on: two.server)
      try await two.syncFolder(of: two.server)
    }
    #expect(try await two.syncFolder(of: two.laptop).came.description == "1 changed rating")
    try await two.make(two.laptop.undoingLatest(), on: two.laptop)
    #expect(try await two.laptop.ratings() == [5])
  }

  @Test func aDryRunWritesNothing() async throws {
    try await two.make(.save(ran, nil), on: two.server)
    try await two.syncFolder(of: two.server)
    try await two.make(.save(heat, nil), on: two.laptop)
    let before = try (paths, two.laptop.contents())
    let plan = try await two.syncFolder(of: two.laptop, .dryRun)
    #expect(try (paths, two.laptop.contents()) == before)
    #expect(try await two.syncFolder(of: two.laptop) == plan && !plan.came.isEmpty && !plan.went.isEmpty)
  }

  @Test(arguments: [false, true]) func aHalfCopiedFileWaitsForNextTime(hasItsSize: Bool) async throws {
    try await two.make(.save(ran, nil), on: two.server)
    try await two.syncFolder(of: two.server)
    let path = paths[0]
    let whole = try Files.read(path, limit: .max)
    try Files.replace(path, with: Bytes(whole.dropLast(20)) + Bytes(repeating: 0, count: hasItsSize ? 20 : 0))
    try Files.replace(two.folder + "/.syncthing.x.tmp", with: [1])
    let report = try await two.syncFolder(of: two.laptop)
    let words = hasItsSize ? report.warnings : Array(report.remarks.dropFirst())
    #expect(report.came.isEmpty && words.count == 1 && words[0].contains("left for next time"))
    try Files.replace(path, with: whole)
    #expect(try await two.syncFolder(of: two.laptop).came.description == "1 new title")
  }

  @Test func aMachineWritesAgainWhatWasDeletedFromTheFolder() async throws {
    try await two.make(.save(ran, nil), on: two.server)
    try await two.syncFolder(of: two.server)
    let first = paths[0]
    try await two.make(.save(heat, nil), on: two.server)
    try await two.syncFolder(of: two.server)
    try Files.removeFile(first)
    try await two.sync()
    #expect(try await two.laptop.names().sorted() == ["Heat", "Ran"])
  }

  @Test func filesAreGatheredUpAndOnlyByTheirOwnMachine() async throws {
    try await two.make(.save(ran, nil), on: two.laptop)
    try await two.syncFolder(of: two.laptop)
    let laptops = paths
    try await two.make(.rate(manyFilms(400), 5), on: two.server)
    try await two.syncFolder(of: two.server)
    let large = paths
    for step in 1...40 {
      try await two.make(.rate([heat], 1 + step % 10), on: two.server)
      try await two.syncFolder(of: two.server)
    }
    #expect(paths.count < 15 && Set(laptops + large).isSubset(of: paths))
    try await two.syncFolder(of: two.laptop)
    #expect(try await two.both { try await $0.store.timedRecords() }?.count == 402 * 3 - 1)
  }

  @Test func onlyTheirOwnerCanReadTheFiles() async throws {
    try await two.make(.save(ran, nil), on: two.server)
    try await two.sync()
    #expect(paths.map(Files.isReadableByOthers) == [false, false])
  }

  @Test(arguments: [true, false]) func aDeletedNoteLeavesEveryMachinesFiles(isViewingDeleted: Bool) async throws {
    for (film, note) in [(ran, "For keeps"), (heat, "Second thoughts")] {
      let details = ViewingDetails(day: film == heat ? Day("2021-01-01") : Day("2020-01-01"), rating: nil, note: note)
      try await two.make(.viewing(Subject(film), .log(details)), on: two.laptop)
    }
    try await two.sync()
    try #require(try two.wordsInFolder().contains("Second thoughts"))
    let emptying = try await two.laptop.editing(note: "")
    try await two.make(isViewingDeleted ? .remove([heat]) : emptying, on: two.laptop)
    try await two.sync()
    #expect(try two.wordsInFolder().contains("For keeps"))
    #expect(try !two.wordsInFolder().contains("Second thoughts"))

    let newcomer = TestLibrary()
    try await two.syncFolder(of: newcomer)
    try await two.make(.undo, on: two.laptop)
    try await two.sync()
    try await two.syncFolder(of: newcomer)
    #expect(try await newcomer.notes() == ["Second thoughts", "For keeps"])
  }

  @Test func aFolderThatHoldsOtherThingsNeedsAYesOnce() async throws {
    try await two.make(.save(heat, nil), on: two.laptop)
    try Files.replace(two.folder + "/main.go", with: [])
    let refusal = await syncFailure { try await two.syncFolder(of: two.laptop) }
    #expect(refusal.contains("\(two.folder) holds other things, such as “main.go”"))
    #expect(paths.count == 1)
    var options = SyncOptions()
    options.mayShareFolder = { _ in true }
    #expect(try await two.syncFolder(of: two.laptop, options).remarks.last?.hasSuffix(two.folder) == true)
    #expect(try await two.syncFolder(of: two.laptop).remarks == [])
    #expect(try await two.syncFolder(of: two.server).came.description == "1 new title")
  }

  @Test func whatASharingToolOrADiskKeepsThereIsNoOtherThing() async throws {
    try await two.make(.save(heat, nil), on: two.laptop)
    for name in [".stfolder", "lost+found"] { try Files.makeFolder("\(two.folder)/\(name)") }
    #expect(try await two.syncFolder(of: two.laptop).went.description == "1 new title")
  }

  @Test func aRatingThatWasChangedAndClearedInFormat1StaysCleared() async throws {
    let rating = #"{"table":"ratings","title":5,"id":6,"created":9,"fields":"#
    try plant([rating + #"{"value":8}}"#, title(named: "Up")])
    try await two.syncFolder(of: two.laptop)
    try #require(try await two.laptop.ratings() == [8])
    try plant([rating + #"{"value":9},"deleted":true,"times":{"value":20,"deleted":30}}"#])
    try await two.syncFolder(of: two.laptop)
    #expect(try await two.laptop.ratings() == [0])
  }

  @Test func aDeletionInFormat1LeavesARatingThatItHadNotSeen() async throws {
    let rating = #"{"table":"ratings","title":5,"id":6,"created":9,"fields":{"value":8}"#
    try plant([rating + "}", title(named: "Up")])
    try await two.syncFolder(of: two.laptop)
    try await two.make(.rate(two.laptop.all().map(\.item), 9), on: two.laptop)
    let later = (Int(two.laptop.now.timeIntervalSince1970 + 60) * 1000) << 16
    try plant([rating + #","deleted":true,"times":{"deleted":\#(later)}}"#])
    try await two.syncFolder(of: two.laptop)
    #expect(try await two.laptop.ratings() == [9])
  }

  @Test func aDeletedNoteCostsNoFileThatIsOlderThanItsViewing() async throws {
    try await two.make(.rate(manyFilms(5), 5), on: two.laptop)
    try await two.syncFolder(of: two.laptop)
    let old = paths
    two.laptop.advance(days: 3)
    let details = ViewingDetails(day: nil, rating: nil, note: "Second thoughts")
    for change in [Change.viewing(Subject(heat), .log(details)), .remove([heat])] {
      try await two.make(change, on: two.laptop)
      try await two.syncFolder(of: two.laptop)
    }
    #expect(Set(old).isSubset(of: paths))
    #expect(try !two.wordsInFolder().contains("Second thoughts"))
  }

  @Test func aListsDeletionThatOvertakesItsEntrysDoesNotBringItBack() async throws {
    try await two.make(.list("Best", .toggle([heat, ran])), on: two.server)
    try await two.sync()
    let earlier = paths
    try await two.make(.list("Best", .takeOff([ran])), on: two.server)
    try await two.syncFolder(of: two.server)
    let late = try #require(paths.first { !earlier.contains($0) })
    try await two.make(.list("Best", .delete), on: two.server)
    try await two.syncFolder(of: two.server)
    try Files.removeFile(late)
    try await two.syncFolder(of: two.laptop)
    #expect(try await two.laptop.store.answer(ListsQuery()) == [])
  }

  @Test func aTitlesDeletionThatOvertakesItsViewingsDoesNotBringItBack() async throws {
    try await two.make(.toggleWatched([heat]), on: two.server)
    try await two.sync()
    let earlier = paths
    try await two.make(.viewing(Subject(heat), .unwatch(on: nil)), on: two.server)
    try await two.syncFolder(of: two.server)
    let late = try #require(paths.first { !earlier.contains($0) })
    try await two.make(.remove([heat]), on: two.server)
    try await two.syncFolder(of: two.server)
    try Files.removeFile(late)
    try await two.syncFolder(of: two.laptop)
    #expect(try await two.laptop.names() == [])
  }

  @Test func aNewerFormatAsksForAnUpdate() async throws {
    try plant([], format: 3)
    #expect(await syncFailure { try await two.syncFolder(of: two.laptop) }.hasSuffix("Update Blossom on this machine."))
  }

  @Test func aNameArrivesAsOnePlainLine() async throws {
    try plant([title(named: #"Up\u001b[2J\nAway"#)])
    try await two.syncFolder(of: two.laptop)
    #expect(try await two.laptop.names() == ["Up [2J Away"])
  }

  @Test func noListMayTakeTheIDOfToWatch() async throws {
    try plant([#"{"table":"lists","title":1,"id":1,"created":9,"fields":{"name":"Mine"}}"#])
    #expect(await syncFailure { try await two.syncFolder(of: two.laptop) }.contains("unknown sort"))
  }

  @Test func aNoteOfNothingButBracketsTravels() async throws {
    let note = String(repeating: "[", count: 100_000)
    try await two.make(.viewing(Subject(heat), .log(ViewingDetails(day: nil, rating: nil, note: note))), on: two.server)
    for library in [two.server, two.laptop] { try await two.syncFolder(of: library) }
    #expect(try await two.laptop.notes() == [note])
  }

  @Test func aBadRecordStopsTheWholeFile() async throws {
    try await two.make(.save(heat, nil), on: two.laptop)
    let long = String(repeating: "x", count: 100_001)
    for (rest, words) in [
      (#"{"is_day_estimated":0,"rating":11}"#, "impossible rating"),
      (#"{"is_day_estimated":0,"day":"2021-02-30"}"#, "impossible day"),
      (#"{"is_day_estimated":0,"note":"\#(long)"}"#, "impossible note"), ("{}", "impossible is_day_estimated"),
      (#"{"deleted = 1 --":0}"#, "unknown sort"), ("[]", "not a record"),
      (#"{"is_day_estimated":0},"times":7"#, "not a record"),
      (#"{"is_day_estimated":0},"times":{"day":9223372036854775807}"#, "impossible time"),
      (#"{"is_day_estimated":0},"times":{"day":7999999999999999999}"#, "impossible time"),
    ] {
      try plant([title(named: "Up"), #"{"table":"viewings","title":6,"id":1,"created":9,"fields":\#(rest)}"#])
      let failure = await syncFailure { try await two.syncFolder(of: two.laptop) }
      let planted = try #require(paths.first { $0.contains("/other.") })
      #expect(failure.contains(words) && failure.contains(planted), "\(failure)")
      try Files.removeFile(planted)
    }
    // The laptop's own title went out all the same.
    try await two.syncFolder(of: two.server)
    #expect(try await two.both { try await $0.names() } == ["Heat"])
  }
}
