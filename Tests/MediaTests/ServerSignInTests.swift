import Library
import Media
import Platform
import TestSupport
import Testing

@testable import Catalog

struct ServerSignInTests {
  private func connect(_ den: TestDen, _ way: ServerConnector.Way? = nil) async throws -> [String] {
    let usual: ServerConnector.Way =
      den.server.kind == .plex ? .plex(address: nil) : .jellyfin(address: den.loopback.origin + "/jellyfin/web/#/home")
    let codes = Locked<[String]>([])
    _ = try await ServerConnector(den.shelf.keeper).connect(way ?? usual) { code in
      codes.withLock { $0.append(code.text) }
    }
    return codes.withLock { $0 }
  }

  @Test(arguments: ServerAccount.Kind.allCases) func aCodeSignsInAndAgainReplacesTheToken(kind: ServerAccount.Kind)
    async throws
  {
    let den = try TestDen(kind, isSignedIn: false)
    for token in ["first", "second"] {
      den.server.state.withLock { $0.token = token }
      #expect(try await connect(den) == [FakeMediaServer.code])
      #expect(try den.shelf.keeper.currentKeys().servers == [den.server.account(at: den.loopback.origin)])
    }
    #expect(try den.shelf.keeper.currentKeys().secrets.count == 3)
    #expect(!Files.isReadableByOthers(den.shelf.home["keys.json"]))
    #expect(!den.shelf.home.read("keys.json").contains(FakeMediaServer.plexAccountToken))
    #expect(den.calls.allSatisfy { !$0.path.contains("stranger") || $0.headers["x-plex-token"] == nil })
  }

  @Test func aPasswordIsSentAsItIsAndNotKept() async throws {
    let den = try TestDen(.jellyfin, isSignedIn: false)
    let address = den.loopback.origin + "/jellyfin"
    den.server.state.withLock { $0.takesCodes = false }
    #expect(
      await #expect(throws: ServerError.self) { try await connect(den) }?.description.hasSuffix("--user NAME") == true)
    await #expect(throws: ServerError("den did not take that name and password. Check both.")) {
      try await connect(den, .jellyfinPassword(address: address, user: "me", password: "wrong"))
    }
    _ = try await connect(den, .jellyfinPassword(address: address, user: "me", password: FakeMediaServer.password))
    #expect(try den.shelf.keeper.currentKeys().servers.count == 1)
    #expect(!den.shelf.home.read("keys.json").contains("ä ss"))
  }

  @Test(arguments: ServerAccount.Kind.allCases) func anExpiredCodeSaysSo(kind: ServerAccount.Kind) async throws {
    let den = try TestDen(kind, isSignedIn: false)
    den.loopback.services.answer(kind == .plex ? "/pins/5" : "/QuickConnect/Connect", with: .status(404))
    await #expect(throws: ServerError("The code has expired. Connect again for a new one.")) { try await connect(den) }
  }

  @Test(arguments: ServerAccount.Kind.allCases, ServerDiaryTests.faults.indices)
  func aFailureOfAnyRequestStoresNothingWrong(kind: ServerAccount.Kind, fault: Int) async throws {
    for failing in 0... {
      let den = try TestDen(kind, isSignedIn: false)
      den.loopback.services.override { [weak services = den.loopback.services] _ in
        services?.calls.count == failing + 1 ? ServerDiaryTests.faults[fault] : nil
      }
      let worked = (try? await connect(den)) != nil
      let stored = try den.shelf.keeper.currentKeys().servers
      #expect(stored == (worked ? [den.server.account(at: den.loopback.origin)] : []), "request \(failing)")
      if den.calls.count <= failing { return #expect(worked) }
    }
  }

  @Test func disconnectingSignsOutAndKeepsTheDiary() async throws {
    let den = try TestDen(.jellyfin)
    den.server.play(den.server.addFilm(0), began: den.evening(1))
    let diary = try await den.diaryAfterLooking()
    let account = den.server.account(at: den.loopback.origin)
    #expect(try await ServerConnector(den.shelf.keeper).disconnect(account) == nil)
    #expect(den.server.state.withLock { $0.token } != account.token)
    #expect(try await den.shelf.names(.owned) == [])
    _ = try await connect(den)
    #expect(try await den.diaryAfterLooking() == diary)
    #expect(try await den.shelf.names(.owned) == ["Amber Harbour"])
  }

  @Test(arguments: [
    ("nas", "http://nas:8096"), (" nas:80/ ", "http://nas:80"),
    ("https://a.example/j/web/index.html#!/x", "https://a.example/j"),
    ("http://web", "http://web"), ("ftp://nas", nil), ("", nil), ("two words", nil), ("http://me:secret@nas", nil),
  ])
  func anAddressIsReadAsPeopleTypeIt(typed: String, expected: String?) {
    #expect((try? ServerSignIn.address(typed, port: 8096, page: "/web")) == expected)
  }

  @Test func aServerThatIsWrittenWronglyIsNamedAndKept() throws {
    let home = try ScratchFolder()
    let path = try home.write(#"{"Servers": [{"kind": "emby", "token": "hush"}]}"#, to: "keys.json")
    let account = ServerAccount(kind: .plex, name: "a/b: c", url: "http://nas/", token: "t", user: "1")
    try SettingsFile(path: path, mustExist: true).store(account)
    let keys = try Keys(file: SettingsFile(path: path, mustExist: true), environment: [:])
    #expect(keys.servers.map(\.name) == ["a b c"])
    #expect(keys.warnings.map { $0.contains("server 1 is left out, since its kind must be") } == [true])
    #expect(home.read("keys.json").contains("hush"))
  }
}
