import TestSupport
import Testing

/// The user's lists are printed 2,000 at a time.
struct LongListTests {
  @Test(arguments: ["downloads", "diary"]) func aListOfSeveralPartsHasEveryRowOnce(list: String) async throws {
    let user = try User()
    let rows = #"seq 4100 | awk '{ print "Ferry " $1 "x,1999,2020-01-" 10 + $1 % 20 }'"#
    try #require(await user.run("(echo Title,Year,Watched Date; \(rows)) | blossom import - --offline").status == 0)
    let names = try await user.lines("blossom list \(list) | cut -f2")
    #expect(names.sorted() == (1...4100).map { "Ferry \($0)x" }.sorted())
    #expect(try await user.lines("blossom list \(list) --json | jq -r '.[].name'") == names)
    #expect(
      try await user.lines("blossom list \(list) --json --limit 2001 | jq -r '.[].name'") == Array(names.prefix(2001)))
    #expect(try await user.lines("blossom list \(list) --json --where zebra | jq length") == ["0"])
  }
}
