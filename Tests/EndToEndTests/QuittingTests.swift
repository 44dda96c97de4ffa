import Platform
import TestSupport
import Testing

struct QuittingTests {
  let user: User

  init() throws { user = try User() }

  /// Deletes the one saved title in a locked store, and quits.
  private func quitWithADeleteWaiting() async throws -> (pane: Pane, lock: StoreLock) {
    try await user.lines("echo 'Heat (1995)' >titles.txt && blossom import --offline titles.txt")
    let pane = try await Pane(user)
    // The inner shell is the one that a Ctrl-C reaches, and it goes on to say how Blossom ended.
    try await pane.enter(#"sh -c 'trap : INT; blossom --offline --tab downloads; echo "blossom gave $?."'"#)
    try await pane.see("Heat", "1 / 1")
    let lock = try await StoreLock(path: user.home["data/blossom/downloads.sqlite"])
    try await pane.press("x")
    try await pane.see("Still taking Heat off To Watch")
    try await pane.press("q")
    try await pane.see("blossom: Still taking Heat off To Watch", "Ctrl-C gives up")
    try await pane.expectRestored()
    return (pane, lock)
  }

  @Test func givingUpNamesTheLostChangeAndExitsWithOne() async throws {
    let (pane, lock) = try await quitWithADeleteWaiting()
    let start = ContinuousClock.now
    try await pane.press("C-c")
    try await pane.see("Not saved: taking Heat off To Watch", "blossom gave 1.")
    #expect(ContinuousClock.now - start < .seconds(15))
    try await lock.release()
    #expect(try await user.savedNames() == ["Heat"])
  }

  @Test func aLockThatIsLetGoLosesNothing() async throws {
    let (pane, lock) = try await quitWithADeleteWaiting()
    try await lock.release()
    try await pane.see("blossom gave 0.")
    #expect(try await user.savedNames() == [])
  }
}
