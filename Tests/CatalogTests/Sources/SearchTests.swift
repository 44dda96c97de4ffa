import Platform
import TestSupport
import Testing

@testable import Catalog

struct SearchTests {
  let bench = Bench()

  @Test(arguments: ["Romeo + Juliet", "a&page=9#b?c/d%20", "千と千尋"])
  func aQueryReachesEachServiceAsTyped(text: String) async throws {
    for kind in Kind.saveable { _ = try await bench.client().page(of: .search(text, in: kind)) }
    _ = try await bench.client(.open).page(of: .search(text, in: .tv))
    #expect(
      bench.services.calls.map { $0.query["query"] ?? $0.query["q"] ?? $0.query["term"] }
        == Array(repeating: text, count: 6))
  }

  @Test(arguments: [SourceChoice.tmdb, .open]) func aPlusIsNotASpace(source: SourceChoice) async throws {
    #expect(try await bench.client(source).names(in: .search("Romeo + Juliet", in: .movie)) == ["Romeo + Juliet"])
    #expect(bench.services.calls[0].target.contains("Romeo%20%2B%20Juliet"))
  }

  @Test(arguments: [SourceChoice.tmdb, .open], ["brisk summit 2019", "Brisk Summit (2019)"])
  func aYearNarrows(source: SourceChoice, text: String) async throws {
    #expect(try await bench.client(source).names(in: .search(text, in: .movie)) == ["Brisk Summit"])
    #expect(try await bench.client(source).names(in: .search("brisk summit 1984", in: .movie)).isEmpty)
  }

  @Test func aNumberMayBelongToTheName() async throws {
    bench.services.answer(
      "query=ferry%201984&", with: .text(#"{"results":[{"id":1,"title":"Ferry 1984"},{"id":2,"title":"F"}]}"#))
    #expect(try await bench.client().page(of: .search("ferry 1984", in: .movie)).items.map(\.name) == ["Ferry 1984"])
    for text in ["1917", "blade runner 2949"] {
      #expect(CatalogClient.nameAndYear(in: text, today: bench.today) == nil)
    }
  }

  @Test(arguments: [
    (SourceChoice.tmdb, "https://www.themoviedb.org/tv/100001-brisk", "Brisk Street"),
    (.tmdb, "https://www.imdb.com/title/tt1100001/", "Brisk Harbour"),
    (.open, "https://www.imdb.com/title/tt1100001/", "Brisk Harbour"),
    (.open, "imdb.com/title/tt2100001", "Brisk Street"), (.open, "https://youtu.be/video000002", "Copper Clip"),
    (.tmdb, "https://www.youtube.com/playlist?list=\(FakeServices.playlist)", "Amber Clip"),
  ])
  func aLinkOpensWhatItPointsTo(source: SourceChoice, link: String, name: String) async throws {
    #expect(try await bench.client(source).names(in: .search(link, in: .movie), limit: 1) == [name])
  }

  @Test(arguments: ["a", "千", "🌸"]) func aQueryMayHold256CharactersOfAnyScript(letter: String) async {
    let longest = String(repeating: letter, count: 256)
    #expect(await bench.client().refusal(of: .search(longest, in: .movie)) == nil)
    #expect(await bench.client().refusal(of: .search(longest + letter, in: .movie)) == .queryTooLong)
    #expect(await bench.client().refusal(of: .search(longest + letter, in: .movie, year: 1999)) == .queryTooLong)
    #expect(bench.services.calls.count == 1)
  }
}
