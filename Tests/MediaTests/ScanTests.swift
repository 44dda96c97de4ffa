import Catalog
import Library
import Platform
import TestSupport
import Testing

@testable import Media

struct ScanTests {
  @Test func aScanFindsTitlesAndSavesNothing() async throws {
    let shelf = try TestShelf([
      "Amber Harbour (2020)/Amber Harbour (2020).mkv", "Amber Harbour (2020)/Amber Harbour (2020)-trailer.mkv",
      "Brisk.Harbour.2019.1080p.BluRay-sample.mkv", "Amber Street/Season 1/01.mkv", "@eaDir/Copper Harbour (2018).mkv",
      "Picnic.mp4", "notes.txt",
    ])
    #expect(try await shelf.scan().tally.added == 3)
    #expect(try await shelf.names(.owned) == ["Amber Harbour", "Amber Street"])
    #expect(try await shelf.names(.unmatched) == ["Picnic"])
    #expect(!Files.exists(shelf.home["data/downloads.sqlite"]))
  }

  @Test func aShowIsMatchedOnceAndARescanAsksAndWritesNothing() async throws {
    let shelf = try TestShelf((1...3).map { "Amber Street/Season 1/Amber Street S01E0\($0).mkv" })
    try await shelf.scan()
    #expect(shelf.services.calls(to: "/search/").count == 1)
    let calls = shelf.services.calls.count
    let stamp = try FileStamp(shelf.home["data/files.sqlite"])
    #expect(try await shelf.scan().tally == ScanTally())
    #expect(shelf.services.calls.count == calls)
    #expect(try FileStamp(shelf.home["data/files.sqlite"]) == stamp)
  }

  @Test func aCorrectionComesBeforeAnIDWhichComesBeforeTheInfoFileAndTheName() async throws {
    let shelf = try TestShelf(["a/Amber Harbour (2020).mkv"])
    try await shelf.scan()
    #expect(try await shelf.names(.owned) == ["Amber Harbour"])
    try shelf.home.write(#"<movie><uniqueid type="tmdb">100001</uniqueid></movie>"#, to: "Videos/a/movie.nfo")
    try await shelf.scan()
    #expect(try await shelf.names(.owned) == ["Brisk Harbour"])
    try await shelf.shell("mv Videos/a/*.mkv 'Videos/a/Amber Harbour (2020) {tmdb-100002}.mkv'")
    try await shelf.scan()
    #expect(try await shelf.names(.owned) == ["Copper Harbour"])
    try await shelf.change("a") { .match($0, to: TestShelf.film(3)) }
    try await shelf.scan()
    #expect(try await shelf.names(.owned) == ["Distant Harbour"])
  }

  @Test func aFoldersInfoFileIsNotThatOfEveryFilmInIt() async throws {
    let shelf = try TestShelf(["Amber Harbour (2020).mkv", "Brisk Harbour (2019).mkv"])
    try shelf.home.write("https://www.themoviedb.org/movie/100004", to: "Videos/movie.nfo")
    try await shelf.scan()
    #expect(try await shelf.names(.owned) == ["Amber Harbour", "Brisk Harbour"])
  }

  @Test(arguments: [
    "mv Videos/a/Picnic.mkv Videos/a/Outing.mkv", "mv Videos/a Videos/b",
    "mkdir Videos/b; cp Videos/a/Picnic.mkv Videos/b; rm -r Videos/a", "echo better >> Videos/a/Picnic.mkv",
    "cp Videos/a/Picnic.mkv Videos/Outing.mkv; rm -r Videos/a",
    "rm -r Videos/a; mkdir Videos/b; echo better > Videos/b/Picnic.1080p.BluRay.mp4",
  ])
  func aCorrectionAndAPlaceOutlast(_ change: String) async throws {
    let shelf = try TestShelf(["a/Picnic.mkv"])
    try await shelf.scan()
    try await shelf.change("a/Picnic.mkv") { .match($0, to: TestShelf.film(1)) }
    try await shelf.leave("a/Picnic.mkv", at: 700)
    try await shelf.shell(change)
    try await shelf.scan()
    let copy = try #require(try await shelf.owned(TestShelf.film(1))?.next)
    #expect(Files.exists(copy.path))
    #expect(copy.resume?.position == 700)
    #expect(try await shelf.names(.unmatched).isEmpty)
  }

  @Test func aBareNamesCorrectionDoesNotPassToAStrangerThatComesLater() async throws {
    let shelf = try TestShelf(["a/Picnic.mkv", "Amber Harbour (2020).mkv"])
    try await shelf.scan()
    try await shelf.change("a") { .match($0, to: TestShelf.film(1)) }
    try await shelf.shell("rm -r Videos/a")
    try await shelf.scan()
    try shelf.add("b/Picnic.mkv")
    try await shelf.scan()
    #expect(try await shelf.names(.owned) == ["Amber Harbour"])
  }

  @Test func aCorrectionDoesNotPassToAFileThatWasThereBesideIt() async throws {
    let episodes = ["Amber.Street.S01E01.mkv", "Amber.Street.S01E01.720p.mkv"]
    let shelf = try TestShelf(["a/Amber Harbour (2020).mkv", "b/Amber Harbour (2020).mkv"] + episodes)
    try await shelf.scan()
    try await shelf.change("a") { .match($0, to: TestShelf.film(1)) }
    try await shelf.change(episodes[1]) { .place($0, startingAt: EpisodeReference(season: 1, number: 2)) }
    try await shelf.shell("rm -r Videos/a Videos/*720p*")
    try await shelf.scan()
    #expect(try await shelf.names(.owned) == ["Amber Harbour", "Amber Street"])
    #expect(try await shelf.file(episodes[0]).copy.label == "S1 E1")
  }

  @Test func aBetterCopyThatComesBeforeTheOldOneGoesTakesItsCorrection() async throws {
    let shelf = try TestShelf(["a/Amber Harbour (2020).mkv", "Amber.Street.S01E01.mkv"])
    try await shelf.scan()
    try await shelf.change("a") { .match($0, to: TestShelf.film(1)) }
    try await shelf.change("Amber.Street.S01E01.mkv") { .place($0, startingAt: EpisodeReference(season: 1, number: 2)) }
    for copy in ["b/Amber.Harbour.2020.2160p.mkv", "Amber.Street.S01E01.2160p.mkv"] { try shelf.add(copy) }
    try await shelf.scan()
    try await shelf.shell("rm -r Videos/a Videos/Amber.Street.S01E01.mkv")
    try await shelf.scan()
    #expect(try await shelf.names(.owned) == ["Amber Street", "Brisk Harbour"])
    #expect(try await shelf.file("Amber.Street.S01E01.2160p.mkv").copy.label == "S1 E2")
  }

  @Test func aCorrectionLeavesWithItsFile() async throws {
    let shelf = try TestShelf(["rip/Picnic.mkv"])
    try await shelf.scan()
    try await shelf.change("rip") { .match($0, to: TestShelf.film(1)) }
    try await shelf.shell("mv Videos/rip/Picnic.mkv Videos/Outing.mkv")
    try shelf.add("rip/Picnic.mkv")
    try await shelf.scan()
    #expect(try await shelf.file("Outing.mkv").item?.name == "Brisk Harbour")
    #expect(try await shelf.names(.unmatched) == ["Picnic"])
  }

  @Test func aLinkToAFileOnAnUnpluggedDriveIsOffline() async throws {
    let shelf = try TestShelf(["Amber Harbour (2020).mkv", "../drive/film.mkv"])
    try await shelf.shell("ln -s ../drive/film.mkv 'Videos/Brisk Harbour (2019).mkv'")
    try await shelf.scan()
    for (step, isInReach) in [("mv drive away", false), ("mv away drive", true)] {
      try await shelf.shell(step)
      #expect(try await shelf.scan().tally == ScanTally())
      #expect(try await shelf.owned(TestShelf.film(1))?.isInReach == isInReach)
    }
  }

  @Test func aFolderThatHoldsOnlyAnotherOfTheUsersIsNoEmptyMount() async throws {
    let shelf = try TestShelf(["a/Amber Harbour (2020).mkv", "b/Brisk Harbour (2019).mkv"])
    try await shelf.shell("mkdir All; mv Videos All/Films")
    try shelf.home.write(#"{"folders": ["~/All/Films", "~/All"]}"#, to: "config.json")
    try await shelf.scan()
    try await shelf.shell("rm -r All/Films/a")
    #expect(try await shelf.scan().tally.removed == 1)
  }

  @Test func aShowsCorrectionHoldsForLaterEpisodesButNotForItsNamesakeElsewhere() async throws {
    let shelf = try TestShelf(["one/Amber Street/Amber Street S01E01.mkv", "two/Amber Street/Amber Street S01E01.mkv"])
    try await shelf.scan()
    try await shelf.change("two") { .match($0, to: TestShelf.show(1)) }
    try shelf.add("two/Amber Street/Season 2/Amber Street S02E01.mkv")
    try await shelf.scan()
    #expect(try await shelf.owned(TestShelf.show(0))?.copies.map(\.label) == ["S1 E1"])
    #expect(try await shelf.owned(TestShelf.show(1))?.copies.map(\.label) == ["S1 E1", "S2 E1"])
  }

  @Test(arguments: ["mv Videos away", "mv Videos away; mkdir -p Videos/Films", "mv Videos away; ln -s nowhere Videos"])
  func anUnpluggedDriveIsOfflineAndComesBack(_ unplugging: String) async throws {
    let shelf = try TestShelf(["Films/Amber Harbour (2020).mkv"])
    try await shelf.scan()
    try await shelf.shell(unplugging)
    #expect(try await shelf.scan().tally == ScanTally())
    #expect(try await shelf.owned(TestShelf.film(0))?.next?.isAway == true)
    try await shelf.shell("rm -rf Videos; mv away Videos")
    #expect(try await shelf.scan().tally == ScanTally())
    #expect(try await shelf.owned(TestShelf.film(0))?.next?.isAway == false)
  }

  @Test func aLinkToADriveIsOfflineWhileItIsBrokenOrEmptyUntilItIsForgotten() async throws {
    let shelf = try TestShelf(["Amber Harbour (2020).mkv", "../drive/Brisk Harbour (2019).mkv"])
    try await shelf.shell("ln -s ../drive Videos/more")
    try await shelf.scan()
    for unplugging in ["mv drive away", "mkdir drive"] {
      try await shelf.shell(unplugging)
      try await shelf.scan()
      #expect(try await shelf.owned(TestShelf.film(1))?.isInReach == false)
    }
    var request = FileKeeper.ScanRequest()
    request.forgetsOffline = true
    #expect(try await shelf.scan(request).tally.removed == 1)
  }

  @Test func aMountInsideAFolderIsOfflineAndADeletedFolderIsGone() throws {
    let home = try ScratchFolder()
    try home.write("x", to: "Amber Harbour (2020).mkv")
    try Files.makeFolder(home["disk"])
    let plain = FolderScan.Known(digest: 1, isMount: false)
    let mount = FolderScan.Known(digest: 1, isMount: true)
    let known = [home["disk"]: mount, home["disk/a"]: plain, home["stick"]: mount, home["deleted"]: plain]
    let scan = FolderWalk(roots: [home.path], known: known, latestYear: 2027).scan
    #expect(scan.away.sorted() == [home["disk"], home["disk/a"], home["stick"]])
    #expect(scan.gone == [home["deleted"]])
  }

  @Test func oddFilesCostOnlyThemselves() async throws {
    let shelf = try TestShelf([
      "a/Amber Harbour (2020).mkv", String(repeating: "d/", count: 33) + "Brisk Harbour (2019).mkv",
    ])
    try await shelf.shell(
      #"cd Videos; ln -s .. a/up; ln -s a b; ln -s self.mkv self.mkv; mkfifo Pipe.mkv a/movie.nfo; echo > $'Am\xe9lie.mkv'"#
    )
    let report = try await shelf.scan()
    #expect(report.tally.added == 1)
    #expect(try await shelf.owned(TestShelf.film(0))?.next?.path == shelf["a/Amber Harbour (2020).mkv"])
    #expect(report.problems.count == 2)
    #expect(report.problems.contains { $0.contains("is not UTF-8") })
    #expect(report.problems.contains { $0.contains("over 32 folders deep") })
    try await shelf.shell("rm -r Videos")
  }

  @Test func aFolderThatCannotBeReadIsOffline() async throws {
    guard Permissions.bindThisProcess else {
      let bound = try await Permissions.runBound(test: "aFolderThatCannotBeReadIsOffline")
      #expect(bound.status == 0, "\(bound.output)")
      return
    }
    let shelf = try TestShelf(["a/Amber Harbour (2020).mkv", "b/Brisk Harbour (2019).mkv"])
    try await shelf.scan()
    try await shelf.shell("chmod 0 Videos/a")
    #expect(try await shelf.scan().problems.count == 1)
    #expect(try await shelf.owned(TestShelf.film(0))?.isInReach == false)
    #expect(try await shelf.owned(TestShelf.film(1))?.isInReach == true)
    try await shelf.shell("chmod 700 Videos/a")
  }

  @Test func aFolderWithTooManyFilesIsRefusedAndLosesNothing() throws {
    let home = try ScratchFolder()
    for number in 1...4 { try home.write("x", to: "\(number)/Film \(number).mkv") }
    let known = [home["old"]: FolderScan.Known(digest: 1, isMount: false)]
    let walk = FolderWalk(roots: [home.path], known: known, latestYear: 2027, fileLimit: 6)
    #expect(walk.refused == [home.path])
    #expect(walk.scan.isEmpty)
  }

  @Test func aFolderThatAnotherBlossomAddedIsNotTakenToBeGone() async throws {
    let shelf = try TestShelf(["Amber Harbour (2020).mkv", "../More  \"Films\"/Brisk Harbour (2019).mkv"])
    try await shelf.scan(FileKeeper.ScanRequest(adding: [shelf.home["More  \"Films\""], shelf.home["Videos"]]))
    #expect(shelf.home.read("config.json") == #"{"folders": ["~/Videos", "~/More  \"Films\""]}"#)
    try await shelf.scan()
    #expect(try await shelf.names(.owned) == ["Amber Harbour", "Brisk Harbour"])
  }

  @Test func aDamagedShelfIsSetAsideAndMadeAnew() async throws {
    let shelf = try TestShelf(["Amber Harbour (2020).mkv"])
    try shelf.home.write(String(repeating: "junk", count: 2000), to: "data/files.sqlite")
    #expect(try await shelf.scan().loss?.contains("files.sqlite.damaged-") == true)
    #expect(try await shelf.names(.owned) == ["Amber Harbour"])
  }

  @Test func anOutageLeavesVideosForTheNextScan() async throws {
    let shelf = try TestShelf(["Amber Harbour (2020).mkv"])
    shelf.services.fail()
    try await shelf.scan()
    #expect(try await shelf.file("Amber Harbour (2020).mkv").video.doubt == .notAsked)
    shelf.services.removeOverrides()
    shelf.clock.advance(seconds: 600)
    try await shelf.scan()
    #expect(try await shelf.names(.owned) == ["Amber Harbour"])
  }
}
