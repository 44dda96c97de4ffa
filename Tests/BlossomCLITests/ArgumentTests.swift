import Testing

@testable import BlossomCLI

struct ArgumentTests {
  @Test func theCommandDecidesWhatAnOptionTakes() throws {
    for words in [["restore", "--list"], ["--list", "restore"]] {
      #expect(try Invocation(words).command.name == "restore")
    }
    for words in [["add", "a", "--list", "restore"], ["--list", "Boats", "add", "a"], ["add", "--list=--x", "a"]] {
      let invocation = try Invocation(words)
      #expect(invocation.argumentWords == ["a"] && invocation.has(.namedList))
    }
    #expect(try Invocation(["dashboard", "--show", "songs"]).command.name == "dashboard")
    #expect(throws: UsageError.self) { try Invocation(["status", "--show", "songs"]) }
  }

  @Test func aCommaPartsListsUnlessItIsInTheNameOfOne() {
    let own = ["Good", "Good, Bad,upcoming"]
    let names = { Command.listNames(in: $0, own: own) }
    #expect(names("up-next,list:good, bad,upcoming,songs,") == ["up-next", "list:good, bad,upcoming", "songs"])
    #expect(names("list:Good,upcoming") == ["list:Good", "upcoming"])
  }

  @Test(arguments: [
    ("TT0133093", "tt0133093"), ("https://m.imdb.com/title/tt0133093/?ref_=x", "tt0133093"),
    ("themoviedb.org/tv/95396-severance", "tmdb:tv:95396"),
    ("https://youtu.be/video000000", "youtube:video:video000000"),
    ("tt12", nil), ("tmdb:person:1", nil), ("603", nil),
  ])
  func idsComeInSeveralForms(typed: String, meaning: String?) {
    #expect(TypedID(typed)?.description == meaning)
  }
}
