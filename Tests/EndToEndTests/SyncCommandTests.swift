import Platform
import TestSupport
import Testing

/// Two users of the real binary, with the real ssh and sshd between them.
struct SyncCommandTests {
  private static let film = "tmdb:movie:100000"
  private static let show = "tmdb:tv:100000"

  /// The server's Blossom is only in its `~/.local/bin`. The laptop's `ssh` reads a config that knows `server`.
  private func connect(_ laptop: User, to server: User, banner: String = "") async throws -> SSHServer {
    try await server.lines("mkdir -p .local/bin && ln -s $(command -v blossom) .local/bin/blossom")
    let login = #"exec env -i \#(server.variables) PATH=/usr/bin:/bin sh -c "$SSH_ORIGINAL_COMMAND""#
    let sshd = try await SSHServer(for: laptop, running: "printf '\(banner)'; \(login)")
    try laptop.home.write("#!/bin/sh\nexec /usr/bin/ssh \(sshd.options) \"$@\"", to: "bin/ssh")
    try await laptop.lines("chmod +x bin/ssh")
    return sshd
  }

  /// At 22:00 in UTC it is the next day in Tokyo.
  @Test(arguments: [("GMT0", "2021-03-04"), ("UTC0", "2021-03-05")])
  func onlyAServersDaysGiveWayToAnotherMachines(zone: String, day: String) async throws {
    let (near, far) = (try User(environment: ["TZ": zone]), try User(environment: ["TZ": "JST-9"]))
    let film = #""type":"movie","movie":{"title":"Salt","year":1990,"ids":{"tmdb":1}}"#
    try near.home.write(#"[{"id":1,"watched_at":"2021-03-04T22:00:00Z","action":"watch",\#(film)}]"#, to: "h.json")
    try await near.lines("mkdir both && blossom import h.json --offline")
    for user in [near, far, near] { try await user.lines("blossom sync \(near.home["both"])") }
    #expect(try await near.lines("blossom list diary | grep -o '2021-03-0.' | sort -u") == [day])
  }

  @Test func changesGoBothWaysOverSSH() async throws {
    let (laptop, server) = (try User(config: #"{"sync": "server:"}"#), try User())
    let sshd = try await connect(laptop, to: server, banner: #"Welcome\n"#)
    try await laptop.lines("blossom rate \(Self.film) 8")
    try await server.lines("blossom watch \(Self.show) S1E1")
    let first = try await laptop.run("blossom sync server: --ssh 'ssh \(sshd.options)'")
    #expect(first.status == 0 && first.errors.contains("printed “Welcome”"), "\(first)")
    #expect(
      first.lines.map { $0.prefix { $0 != "(" } } == [
        "Came in: 1 new title, 1 new viewing", "  + Amber Street ", "Went out: 1 new title, 1 new rating",
        "  + Amber Harbour ",
      ])
    try await server.lines("blossom remove \(Self.film)")
    #expect(try await laptop.lines("PATH=~/bin:$PATH blossom sync").last == "Went out: nothing")
    #expect(try await laptop.savedNames() == ["Amber Street"])
    try await laptop.lines("blossom undo $(blossom changes | sed -n 1p | cut -f1)")
    #expect(try await laptop.savedNames().count == 2)

    try await server.lines("rm .local/bin/blossom")
    #expect(try await laptop.run("PATH=~/bin:$PATH blossom sync").errors.contains("There is no Blossom on server."))
    try await server.lines(#"printf '#!/bin/sh\nexit 64' >.local/bin/blossom && chmod +x .local/bin/blossom"#)
    #expect(try await laptop.run("PATH=~/bin:$PATH blossom sync").errors.contains("too old to sync"))
    await sshd.stop()
    let refused = try await laptop.run("PATH=~/bin:$PATH blossom sync")
    #expect(refused.status == 1 && refused.errors.contains("Can't reach server") && refused.errors.contains("refused"))
  }

  @Test(arguments: [true, false]) func anEpisodeMarkedOnTheLaptopLeavesTheServersDashboard(overSSH: Bool) async throws {
    let folder = try ScratchFolder()
    let laptop = try User(config: #"{"images": "none", "sync": "\#(overSSH ? "server:" : folder.path)"}"#)
    let server = try User(config: overSSH ? #"{"images": "none"}"# : #"{"images": "none", "sync": "\#(folder.path)"}"#)
    let sshd = try await connect(laptop, to: server)
    let dashboard = try await Pane(server)
    try await dashboard.enter("blossom dashboard --show up-next")
    try await laptop.lines("blossom watch \(Self.show) S1E1")
    let app = try await Pane(laptop)
    try await app.enter("PATH=$HOME/bin:$PATH blossom")
    try await dashboard.see("S1 E2")
    try await app.see("S1 E2")
    try await app.press("w")
    try await dashboard.see("S1 E3")
    try await app.press("w")
    try await app.quit()
    try await dashboard.see("S2 E1")
    try await dashboard.quit()
    try await waitUntil("the last sync ends") { laptop.processes(named: "exe").isEmpty }
    withExtendedLifetime((sshd, folder)) {}
  }

  @Test func manyDeletionsWaitForAYes() async throws {
    let (laptop, server, folder) = (try User(), try User(), try ScratchFolder())
    let sync = "blossom sync \(folder.path)"
    try await laptop.lines("seq -f 'Film %g (2001)' 25 >films.txt && blossom import films.txt --offline && \(sync)")
    try await server.lines(sync)
    try await laptop.lines("blossom undo && \(sync)")
    let refused = try await server.run(sync)
    #expect(refused.status == 1 && refused.errors.contains("delete 25 titles here") && refused.errors.contains("--yes"))
    #expect(try await server.lines("\(sync) --dry-run").count { $0.hasPrefix("  - Film") } == 25)
    let pane = try await Pane(server)
    try await pane.enter(sync)
    try await pane.see("Would come in: 25 deleted titles", "and 15 more", "Delete 25 titles here? [y/N]")
    try await pane.press("n", "Enter")
    try await pane.see("ended with 1.")
    #expect(try await server.savedNames().count == 25)
    try await server.lines("\(sync) --yes")
    #expect(try await server.savedNames().isEmpty)
  }

  @Test func aHostWithoutItsColonIsNotTakenForAFolderOfOtherThings() async throws {
    let user = try User()
    try await user.lines("blossom add \(Self.film) && mkdir server empty && touch server/main.go")
    let refused = try await user.run("blossom sync server")
    #expect(refused.status == 1)
    #expect(refused.errors.contains("blossom sync server:"))
    #expect(try await user.lines("ls server") == ["main.go"])
    #expect(try await user.run("blossom sync empty").errors.contains("folder \(user.home["empty"])"))
    #expect(try await user.lines("blossom sync server --yes >/dev/null && ls server").count == 2)
  }

  @Test(arguments: [("ssh -p 2222", true), ("env A=1 ./ssh", true), ("./tunnel ssh", false)])
  func aCommandOfTheUsersKeepsSSHsOptions(command: String, isSSH: Bool) async throws {
    let user = try User()
    try await user.lines(#"printf '#!/bin/sh\necho "$@" >arguments' | tee ssh >tunnel && chmod +x ssh tunnel"#)
    try await user.run("PATH=$PWD:$PATH blossom sync server: --ssh '\(command)'")
    #expect(try await user.lines("cat arguments")[0].contains("-T -o RemoteCommand=none") == isSSH)
  }

  @Test func aWrongTargetSaysHowToNameOne() async throws {
    let user = try User()
    for (arguments, status, words) in [
      ("", 64, "Say what to sync with"), ("server", 1, "add a colon"), ("server:films", 64, "host alone"),
      ("./gone", 1, "There is no folder"), (". --ssh ssh", 64, "needs a host"), ("''", 64, "empty"),
      ("server: --ssh no-such-ssh", 1, "can't be run"), ("server: --ssh true", 1, "No Blossom answered"),
      ("server: --ssh 'true -p 22'", 1, "works: true -p 22 server"), ("server: --ssh true --offline", 64, "--offline"),
    ] {
      let finished = try await user.run("blossom sync \(arguments)")
      #expect(finished.status == status && finished.errors.contains(words), "\(arguments): \(finished)")
    }
  }
}
