import Catalog
import Glibc
import Platform
import TestSupport
import Testing

/// Each limit is refused by a process that has less memory than the input would take.
struct LimitTests {
  /// The sanitizers reserve terabytes, so they run without the cap.
  private static let cap =
    dlsym(nil, "__sanitizer_print_stack_trace") != nil ? "" : "ulimit -d \(256 << 10); "
  private static let bomb = Task { try await Reply.gzipped("{}", spaces: 300 << 20) }

  let user: User

  init() throws { user = try User() }

  private func expectRefusal(of line: String, status: Int32 = 1, saying words: String) async throws {
    let finished = try await user.run(Self.cap + line)
    #expect(finished.status == status && finished.errors.contains(words), "\(line): \(finished)")
  }

  @Test func repliesThatAreTooLargeOrTooDeep() async throws {
    let deep = String(repeating: "[", count: 64) + String(repeating: "]", count: 64)
    for (reply, words) in [
      (Reply(bytes: Bytes(repeating: 32, count: Limits.replyBytes + 1)), "size limit"),
      (try await Self.bomb.value, "size limit"),
      (Reply(200, "[" + String(repeating: "{},", count: 2_000_000) + "{}]"), "size limit"),
      (Reply(200, #"{"results":[],"deep":\#(deep)}"#), "64 deep"),
    ] {
      user.services.answer(with: .reply(reply))
      try await expectRefusal(of: "blossom list top-tv", saying: words)
    }
  }

  @Test func filesAndQueriesThatAreTooLarge() async throws {
    try await user.lines("truncate -s 1G huge; seq -f 'Row %g x' 500001 >rows.txt")
    try await expectRefusal(of: "blossom list songs --offline --keys huge", saying: "1 MiB")
    try await expectRefusal(of: "blossom list songs --config huge", saying: "1 MiB")
    try await expectRefusal(of: "blossom import huge", saying: "200 MiB")
    try await expectRefusal(of: "blossom import - </dev/zero", saying: "200 MiB")
    try await expectRefusal(of: "blossom import rows.txt", saying: "500,000")
    try await expectRefusal(of: "blossom search " + String(repeating: "a", count: 257), status: 64, saying: "256")
    #expect(try await user.savedNames().isEmpty && user.services.calls.isEmpty)
  }

  @Test func picturesThatSwellOrClaimToBeHuge() async throws {
    user.services.answer("/pictures/", with: .reply(Reply(bytes: Media.png(width: 30_000, height: 30_000, rows: [0]))))
    user.services.answer("poster-movie-100001", with: .reply(try await Self.bomb.value))
    let pane = try await Pane(user)
    try await pane.enter(Self.cap + "blossom --images blocks --log log")
    try await waitUntil("the bomb is refused") { user.home.read("log").contains("tooLarge") }
    try await pane.press("Enter")
    try await pane.see("Mind the gap")
    try await pane.quit()
  }
}
