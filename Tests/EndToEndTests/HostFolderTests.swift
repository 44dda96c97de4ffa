import Catalog
import Glibc
import Platform
import TestSupport
import Testing

/// A folder behind a real sshd, played by the real mpv.
struct HostFolderTests {
  private static let film = "far/it's $(touch hacked) `x` \"; Amber Harbour (2020) {tmdb-100000}.mkv"
  /// While the file `limit` is there, each connection is cut after as many bytes as it says. While `down` is, none works.
  private static let login = """
    cd "$(dirname "$0")"
    [ ! -e down ] || exit 255
    echo "Welcome, with no line end" | tr -d '\\n'
    [ -e limit ] || exec sh -c "$SSH_ORIGINAL_COMMAND"
    sh -c "$SSH_ORIGINAL_COMMAND" | dd bs=1 count="$(cat limit)" 2>/dev/null
    touch down
    exit 255
    """

  private let user: User
  private let sshd: SSHServer

  init() async throws {
    // With no cache to speak of, a seek or a cut reaches the far end.
    user = try User(
      viewingWith: "pause\ncache=no\ndemuxer-max-bytes=8KiB\ndemuxer-max-back-bytes=0\nstream-buffer-size=4KiB")
    sshd = try await SSHServer(for: user, running: Self.login)
    try user.home.write("#!/bin/sh\nexec /usr/bin/ssh \(sshd.options) \"$@\"\n", to: "bin/ssh")
    try Files.makeRunnable(user.home["bin/ssh"])
    try Files.replace(user.home[Self.film], with: Media.clip(seconds: 300))
    try await user.lines("blossom scan server:far")
  }

  private func play() throws -> Program { try user.start(["blossom", "play", User.filmID]) }

  @Test func itIsReadAsAFolderHereWouldBe() async throws {
    try user.home.write(#"<tvshow><uniqueid type="tmdb">100001</uniqueid></tvshow>"#, to: "far/Odd/tvshow.nfo")
    try user.home.write("https://www.themoviedb.org/movie/100002", to: "far/Picnic/movie.nfo")
    let videos = [
      "Odd/Season 1/S01E02.mkv", "Picnic/Picnic.mkv", "@eaDir/Early Harbour (2016).mkv", ".Early Harbour (2016).mkv",
    ]
    for video in videos { try user.home.write(video, to: "far/" + video) }
    try await user.lines(
      #"cd far; ln -s . loop; ln -s nowhere gone.mkv; mkfifo pipe.mkv; touch $'a\nb.mkv' $'\xff.mkv'"#)
    let finished = try await user.run("blossom scan")
    #expect(finished.output.hasPrefix("3 videos in 1 folder (2 new)"), "\(finished)")
    #expect(finished.errors.contains("has a line break"))
    #expect(finished.errors.contains("is not UTF-8"))
    #expect(
      try await user.lines("blossom list owned | cut -f2") == ["Amber Harbour", "Brisk Street", "Copper Harbour"])
    #expect(user.home.read("config/blossom/config.json").contains("server:\(user.home["far"])"))
  }

  @Test(arguments: [
    "touch down", "mv far away", "mv far away; mkdir far",
    "ssh-keygen -qt ed25519 -N '' -f new; sed -i \"s| .*| $(cat new.pub)|\" known",
  ])
  func outOfReachItIsOfflineAndNothingPlays(mishap: String) async throws {
    try await user.lines(mishap)
    #expect(try await user.lines("blossom scan --json | jq '.videos, .offline'") == ["1", "1"])
    let finished = try await play().finish()
    #expect(finished.status == 1)
    #expect(finished.errors.contains("server"), "\(finished)")
  }

  @Test func itStreamsWithASeekAndItsNameStaysText() async throws {
    let playing = try play()
    try await waitUntil("mpv has opened the file") { try await user.position() != nil }
    try await user.tell(#""seek", 150, "absolute""#)
    try await waitUntil("it has sought") { try await user.position() == 150 }
    try await user.playToTheEnd()
    #expect(await playing.finish().lines == ["Logged Amber Harbour"])
    #expect(!Files.exists(user.home["hacked"]))
  }

  @Test func aDroppedLinkKeepsThePlaceAndLogsNothing() async throws {
    try user.home.write("70000", to: "limit")
    let playing = try play()
    try await waitUntil("mpv has opened the file") { try await user.position() != nil }
    try await user.playToTheEnd()
    #expect(await playing.finish().errors.contains("Amber Harbour broke off, and is not logged"))
    #expect(try await user.diary() == [])
    #expect((100..<200).contains(try #require(try await user.resumeAt())))
  }

  @Test func itGoesOnStreamingAfterItsTerminalCloses() async throws {
    let playing = try play()
    try await waitUntil("mpv has opened the file") { try await user.position() != nil }
    try user.send(SIGHUP, to: "blossom")
    #expect(await playing.finish().errors.contains("goes on playing"))
    try await user.tell(#""seek", 150, "absolute""#)
    try await user.playToTheEnd()
    try await waitUntil("it is logged") { try await user.diary() == ["Amber Harbour"] }
  }

  @Test func thePlayersAddressServesNoOtherUserAndNoGuess() async throws {
    let playing = try play()
    try await waitUntil("mpv has opened the file") { try await user.position() != nil }
    let address = try #require(
      try await JSON(parsing: Bytes(user.tell(#""get_property", "path""#).utf8))["data"].string)
    let script = """
      import os, sys, urllib.request as web
      opener = web.build_opener(web.ProxyHandler({}))
      request = web.Request(sys.argv[1], headers={"Range": "bytes=3-8"})
      "warm".encode("idna")
      os.setuid(int(sys.argv[2]))
      try: print(opener.open(request).read().decode())
      except OSError: print("refused")
      """
    func read(_ address: String, as id: uid_t) async throws -> [String] {
      try await user.start(["python3", "-c", script, address, String(id)]).finish().lines
    }
    #expect(try await read(address, as: getuid()) == ["4MPEG2"])
    let secret = address.split(separator: "/")[2]
    #expect(try await read(address.replacing(secret, with: "guess"), as: getuid()) == ["refused"])
    // Only root can be another user.
    if getuid() == 0 { #expect(try await read(address, as: 65534) == ["refused"]) }
    try await user.tell(#""quit""#)
    await playing.finish()
  }

  @Test func aCopyGoesOnAfterACut() async throws {
    try user.home.write("70000", to: "limit")
    let cut = try await user.run("blossom copy \(User.filmID)")
    #expect(cut.errors.contains("The connection to server was cut"), "\(cut)")
    #expect(try await user.lines("find Videos -name '*.mkv'") == [])
    // A mark in the draft shows that it is not begun again.
    let draft = "Videos/Blossom/*/.*.part"
    try await user.lines("rm down limit; printf X | dd conv=notrunc of=\"$(echo \(draft))\"; blossom refresh")
    #expect(
      user.home.read("Videos/Blossom/Amber Harbour (2020)/Amber Harbour (2020).mkv") == "X"
        + user.home.read(Self.film).dropFirst())
  }
}
