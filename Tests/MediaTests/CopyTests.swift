import Catalog
import Library
import Platform
import TestSupport
import Testing

@testable import Media

struct CopyTests {
  private static let path = "Videos/Blossom/Amber Harbour (2020)/Amber Harbour (2020).mkv"
  private let den: TestDen
  private let copier: Copier

  init() async throws {
    den = try TestDen(.jellyfin)
    copier = Copier(den.shelf.keeper)
    den.server.addFilm(0)
    try await den.look()
    try await copier.add(try #require(try await den.film(0)), of: TestShelf.film(0))
  }

  /// Returns the troubles.
  @discardableResult
  private func run() async throws -> [String] {
    let troubles = Locked<[String]>([])
    try await copier.run { news in
      if case .trouble(let words, _) = news { troubles.withLock { $0.append(words) } }
    }
    return troubles.withLock { $0 }
  }

  private var isWhole: Bool { Bytes(den.shelf.home.read(Self.path).utf8) == den.server.state.withLock { $0.bytes } }
  private var ranges: [String?] { den.loopback.services.calls(to: "/stream").map { $0.headers["range"] } }

  @Test(arguments: [true, false]) func aCutLeavesNoHalfFileAndGoesOnFromThere(obeysRanges: Bool) async throws {
    den.server.state.withLock { ($0.cuts, $0.obeysRanges) = ([5000], obeysRanges) }
    #expect(try await run().count == 1)
    try await den.shelf.scan()
    #expect(try await den.film(0)?.place == .server("den"))
    #expect(!Files.exists(den.shelf.home[Self.path]))
    #expect(try await run() == [])
    #expect(ranges == ["bytes=0-", "bytes=904-"])
    #expect(isWhole)
    #expect(try await den.film(0)?.path == den.shelf.home[Self.path])
  }

  @Test(arguments: [true, false]) func aSourceThatHasChangedIsCopiedFromItsStart(sendsTags: Bool) async throws {
    den.server.state.withLock { ($0.cuts, $0.sendsTags) = ([5000], sendsTags) }
    try await run()
    den.server.state.withLock { $0.bytes[sendsTags ? 100 : 4000] = UInt8(ascii: "y") }
    #expect(try await run() == [])
    #expect(isWhole)
  }

  @Test func aFilmInPartsIsCopiedWhole() async throws {
    let inParts = den.server.addFilm(1)
    for _ in 0..<2 where den.server.kind == .jellyfin { den.server.addPart(to: inParts) }
    try await den.look()
    let film = try #require(try await den.film(1))
    #expect(film.videos.map(\.part) == [1, 2, 3])
    try await copier.add(film, of: TestShelf.film(1))
    #expect(try await run() == [])
    let copy = try #require(try await den.film(1))
    #expect(copy.place == .here)
    #expect(copy.videos.map(\.part) == [1, 2, 3])
    let before = den.calls.count
    try await den.look()
    #expect(den.calls.count - before == 3)
  }

  @Test func aFileThatDoesNotFitIsNotBegun() async throws {
    let huge = Reply(206, "abc", headers: ["Content-Range": "bytes 0-2/\(1 << 60)"])
    den.loopback.services.answer("/stream", with: .reply(huge), times: 1)
    #expect(try await run().first?.hasSuffix("It waits until there is room.") == true)
    #expect(FileFacts(try await den.shelf.library.keptCopies()[0].draftPath)?.size == 0)
    try await run()
    #expect(isWhole)
  }

  @Test(arguments: ServerDiaryTests.faults.indices.dropLast()) func noFaultPassesForTheFilm(fault: Int) async throws {
    let answer = ServerDiaryTests.faults[fault]
    den.loopback.services.answer("/stream", with: answer, times: 1)
    #expect(try await run().count == 1)
    #expect(!Files.exists(den.shelf.home[Self.path]))
    try await run()
    #expect(isWhole)
  }

  @Test(arguments: [false, true]) func aRedirectTakesNoTokenToAnotherHost(hasTokenInAddress: Bool) async throws {
    let other = try LoopbackServer()
    let (bytes, token) = den.server.state.withLock { ($0.bytes, $0.token) }
    other.services.answer(with: .reply(Reply(bytes: bytes)))
    let target = other.origin + "/film" + (hasTokenInAddress ? "?key=" + token : "")
    den.loopback.services.answer("/stream", with: .status(302, "<a>Moved</a>", headers: ["Location": target]))
    try await run()
    #expect(isWhole == !hasTokenInAddress)
    #expect(!"\(other.services.calls)".contains(token))
  }

  @Test func deletingTakesOnlyTheCopyAsItWasMade() async throws {
    try await run()
    try den.shelf.home.write("mine", to: Files.folder(of: Self.path) + "/notes.txt")
    try await copier.delete(try await den.shelf.library.keptCopies())
    #expect(Files.names(in: Files.folder(of: den.shelf.home[Self.path])) == ["notes.txt"])
    #expect(try await den.film(0)?.kept == [])

    try await copier.add(try #require(try await den.film(0)), of: TestShelf.film(0))
    try await run()
    try den.shelf.home.write("the user's own cut", to: Self.path)
    await #expect(throws: RemoteFailure.self) { try await copier.delete(try await den.shelf.library.keptCopies()) }
    #expect(den.shelf.home.read(Self.path) == "the user's own cut")
  }

  @Test func aFileOfTheUsersIsNeverReplaced() async throws {
    den.server.state.withLock { $0.cuts = [5000] }
    try await run()
    try Files.removeFile(try await den.shelf.library.keptCopies()[0].draftPath)
    let mine = String(repeating: "m", count: den.server.state.withLock { $0.bytes.count })
    try den.shelf.home.write(mine, to: Self.path)
    try await run()
    #expect(try await den.shelf.library.keptCopies().map(\.isWhole) == [true])
    try await copier.delete(try await den.shelf.library.keptCopies())
    #expect(den.shelf.home.read(Self.path) == mine)
  }

  @Test func aCopyIsStillThatTitleOnceTheServerHasGone() async throws {
    den.server.addEpisodes(2, 3)
    try await den.look()
    let show = try #require(try await den.shelf.owned(TestShelf.show(0)))
    var renamed = show.item
    renamed.name = "../-Sample: a/b"
    try await copier.add(show.copies[0], of: renamed)
    try await run()
    _ = try await ServerConnector(den.shelf.keeper).disconnect(den.server.account(at: den.loopback.origin))
    let copy = try await den.shelf.owned(TestShelf.show(0))?.next
    #expect(copy?.label == "S1 E2–3")
    #expect(copy?.path == den.shelf["Blossom/Sample a b (2020)/Sample a b S01E02-E03.mkv"])
  }

  @Test(arguments: ["Videos/Blossom/*/*", "Videos/Blossom/*", "Videos"])
  func aCopyThatIsDeletedByHandGivesWayToItsSource(deleted: String) async throws {
    try await run()
    let copy = try #require(try await den.film(0))
    try await den.shelf.shell("rm -r \(deleted)")
    #expect(try await den.shelf.keeper.locate([copy]).map(\.place) == [.server("den")])
    #expect(try await den.film(0)?.canBeCopied == true)
  }

  @Test func aCopyFollowsTheCorrectionOfItsSource() async throws {
    let lot = try #require(try await den.shelf.library.answer(VideosQuery(at: "den://films/Amber Harbour.mkv")).first)
    try await run()
    try await den.shelf.library.apply(.files(.match(lot, to: TestShelf.film(1))))
    #expect(try await den.shelf.names(.owned) == ["Brisk Harbour"])
    #expect(try await den.film(1)?.isKeptCopy == true)
  }

  @Test func aCopyOfWhatHasGoneIsGivenUp() async throws {
    den.server.addFilm(1)
    den.server.state.withLock { _ = $0.videos.removeFirst() }
    try await den.look(.whole)
    #expect(try await run().first?.contains("has been given up") == true)
    #expect(try await den.shelf.library.keptCopies() == [])
  }
}
