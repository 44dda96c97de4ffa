import Testing

@testable import BlossomCLI

struct StatusLineTests {
  @Test func everyHashStaysText() {
    #expect("#1 \u{600}#[bold] #\u{301}".forStatusBar == "##1 \u{600}##[bold] ##\u{301}")
  }
}
