import Testing

/// What only the command line does for an import or an export.
struct FileCommandTests {
  @Test func aPipeIsReadInTheNamedEncoding() async throws {
    let user = try User()
    try await user.lines(#"printf '\314\350\360\n' | blossom import - --offline --encoding windows-1251"#)
    #expect(try await user.lines("blossom list downloads --offline | cut -f2") == ["Мир"])
  }

  @Test func anUnknownEncodingIsAUsageError() async throws {
    let user = try User()
    let finished = try await user.run("echo Heat | blossom import - --encoding klingon")
    #expect(finished.status == 64)
    #expect(finished.errors.contains("no encoding called “klingon”"))
  }

  @Test func askingForLetterboxdNamesItsTwoFormats() async throws {
    let user = try User()
    let finished = try await user.run("blossom export --format letterboxd")
    #expect(finished.status == 64)
    #expect(finished.errors.contains("--format letterboxd-diary"))
    #expect(finished.errors.contains("--format letterboxd-watchlist"))
  }
}
