import Catalog
import Platform
import TestSupport
import Testing

struct KeyTests {
  private let path = "config/blossom/keys.json"

  @Test func aProxyThatDoesNotAnswerIsNamedButNotShown() async throws {
    let user = try User()
    let proxy = "no_proxy= NO_PROXY= http_proxy=http://me:hush@127.0.0.1:\(try LoopbackServer.freePort())"
    for command in ["list top-movies", "doctor"] {
      let words = try await user.lines("\(proxy) blossom \(command) 2>&1 || true").joined()
      #expect(words.contains("through the proxy in http_proxy") && !words.contains("hush"))
    }
  }

  @Test func setupStoresOnlyAcceptedKeysAndKeepsTheOtherFields() async throws {
    let user = try User(keys: [])
    try user.home.write(#"{"_mine": [1, "a/b"],"# + user.home.read(path).dropFirst(), to: path)
    let finished = try await user.run("chmod 644 \(path); blossom setup", input: "\(FakeServices.tmdbToken)\n\nwrong\n")
    #expect(finished.status == 1 && !(finished.output + finished.errors).contains(FakeServices.tmdbToken))

    let stored = try JSON(parsing: Bytes(user.home.read(path).utf8))
    #expect(stored["tmdbAPIKey"].string == FakeServices.tmdbToken && !stored["pexelsAPIKey"].exists)
    #expect(stored["_mine"].list.last?.string == "a/b")
    try #require(stored.members.count == Keys.Address.allCases.count + 2)
    #expect(try await user.lines("stat -c %a \(path)") == ["600"])
    #expect(try await user.lines("blossom list top-tv").first?.hasPrefix("tmdb:") == true)
  }

  @Test func doctorNamesFaultsAndLeaksNoKey() async throws {
    let user = try User()
    let healthy = try await user.run("blossom doctor")
    user.services.answer("/pexels", with: .status(401))
    let faulty = try await user.run("blossom doctor")
    #expect(healthy.status == 0 && faulty.status == 1 && faulty.output.contains("Pexels rejected"))
    for secret in [FakeServices.tmdbKey, FakeServices.youTubeKey, FakeServices.pexelsKey, user.home.path] {
      #expect(!"\(healthy) \(faulty)".contains(secret))
    }
  }

  @Test func aKeysFileInTheCurrentFolderIsReadOnlyWhenItIsNamed() async throws {
    let user = try User()
    try user.home.write(#"["another", "project"]"#, to: "keys.json")
    #expect(try await user.lines("blossom list top-movies").first?.hasPrefix("tmdb:") == true)
    #expect(try await user.run("blossom list top-movies --keys keys.json").errors.contains("one JSON object"))
  }

  @Test func setupLeavesAKeysFileInTheCurrentFolderAlone() async throws {
    let user = try User(keys: [])
    try await user.lines("cp \(path) . && echo \(FakeServices.tmdbKey) | blossom setup")
    #expect(try await user.lines("grep -l \(FakeServices.tmdbKey) keys.json \(path)") == [path])
  }

  @Test func aBrokenKeysFileIsNamedWithItsLine() async throws {
    let user = try User()
    let finished = try await user.run(#"printf '{\n"a": 1\n"b": 2}' >keys.json; blossom list songs --keys keys.json"#)
    #expect(finished.status == 1 && finished.errors.contains("keys.json") && finished.errors.contains("line 3"))
  }
}
