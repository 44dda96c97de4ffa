import Catalog
import Platform
import TestSupport
import Testing

struct UserCommandTests {
  private static let config = #"""
    {"commands": {
      "Keep": {"run": ["sh", "-c", "cat >given.json; echo Kept"], "key": "F2"},
      "Ask": {"run": ["sh", "ask.sh", "{name}"], "key": "F3", "terminal": true}}}
    """#
  private static let asking = """
    printf 'Why %s? ' "$1" >&2
    read answer </dev/tty
    echo "Not $answer" >&2
    exit 1
    """

  let user: User

  init() throws { user = try User(config: Self.config) }

  private func paneOnHome() async throws -> Pane {
    let pane = try await Pane(user)
    // The inner shell is the one that a Ctrl-C reaches.
    try await pane.enter("sh -c 'trap : INT; blossom'")
    try await pane.see("Amber Harbour", "1 / 20")
    return pane
  }

  @Test func itsInputIsWhatShowPrints() async throws {
    let pane = try await paneOnHome()
    for keys in [["F2"], ["d", "F2"]] {
      try await pane.press(keys[0])
      if keys.count > 1 {
        try await pane.see("Saved Amber Harbour")
        try await pane.press(keys[1])
      }
      try await pane.see("Keep: Kept")
      let given = user.home.read("given.json")
      let id = try #require(try JSON(parsing: Bytes(given.utf8))["id"].string)
      #expect(try await user.run("blossom show \(id) --json").output == given)
    }
    try await pane.quit()
  }

  @Test func oneThatHasTheScreenCanAskFailAndBeInterrupted() async throws {
    try user.home.write(Self.asking, to: "ask.sh")
    let pane = try await paneOnHome()
    try await pane.press("F3")
    try await pane.see("Why Amber Harbour?")
    try await pane.press("tonight", "Enter")
    try await pane.see("Ask failed on Amber Harbour:", "Not tonight", "1 / 20")
    try await pane.press("Right", "Space", "Right", "Space", "F3")
    try await pane.see("Why Brisk Harbour?")
    try await pane.press("C-c")
    try await pane.see("Stopped Ask, with 0 of 2 done")
    try await pane.quit()
  }
}
