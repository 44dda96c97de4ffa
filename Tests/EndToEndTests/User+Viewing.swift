import Catalog
import Platform
import TestSupport
import Testing

/// A user with the real mpv, which plays a hundred times as fast unless a test holds it. It has the user's own socket,
/// through which a test presses its keys.
extension User {
  static let filmID = "tmdb:movie:100000"

  convenience init(viewingWith mpv: String, player: String = "mpv") throws {
    try self.init(config: #"{"images": "none", "player": "\#(player)"}"#, environment: ["DISPLAY": ":nowhere"])
    let settings = "vo=null\nao=null\nytdl=no\nspeed=100\ninput-ipc-server=\(home["socket"])\n"
    try home.write(settings + mpv, to: "config/mpv/mpv.conf")
  }

  /// Returns mpv's answer.
  @discardableResult
  func tell(_ command: String) async throws -> String {
    let script = """
      import socket, sys
      mpv = socket.socket(socket.AF_UNIX)
      mpv.connect("socket")
      mpv.sendall(('{"command": [%s]}\\n' % sys.argv[1]).encode())
      print(next(line for line in mpv.makefile() if "request_id" in line))
      """
    return try await start(["python3", "-c", script, command]).finish().output
  }

  func position() async throws -> Double? {
    try? await JSON(parsing: Bytes(tell(#""get_property", "time-pos""#).utf8))["data"].number
  }

  /// For an mpv that started paused. It goes round a stretch after these seconds until it is told otherwise.
  func play(past seconds: Double) async throws {
    try await waitUntil("mpv has opened the file") { try await position() != nil }
    try await tell(#""set", "ab-loop-a", "\#(seconds + 10)""#)
    try await tell(#""set", "ab-loop-b", "\#(seconds + 30)""#)
    try await tell(#""set", "pause", "no""#)
    try await waitUntil("the place is kept") { try await resumeAt() ?? 0 > seconds }
  }

  func playToTheEnd() async throws {
    try await tell(#""set", "ab-loop-b", "no""#)
    try await tell(#""set", "pause", "no""#)
  }

  func resumeAt() async throws -> Double? {
    try await lines("blossom show \(Self.filmID) --json | jq .resumeAt").first.flatMap { Double($0) }
  }

  func diary() async throws -> [String] {
    try await lines("blossom list diary | cut -f2,5").map { $0.replacing("\t", with: " ").trimmed }
  }
}
