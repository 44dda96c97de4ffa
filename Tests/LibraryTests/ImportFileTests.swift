import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct ImportFileTests {
  static let diary = """
    Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date
    2021-03-14,Amélie,2001,https://boxd.it/a,3.5,,,2021-03-02
    2021-03-15,"Paris, Texas",1984,https://boxd.it/b,,,,2021-03-04
    2021-03-16,1917,2019,,5,Yes,,2021-03-05
    2021-03-17,NA,,,,,,

    """

  func parse(_ text: String, named name: String = "list.csv") throws(FileError) -> ImportBatch {
    try FileParser.parse(Bytes(text.utf8), named: name)
  }

  @Test func readsADiary() throws {
    let rows = try parse(Self.diary).rows
    #expect(rows.map(\.item.name) == ["Amélie", "Paris, Texas", "1917", "NA"])
    #expect(rows.map(\.item.year) == [2001, 1984, 2019, nil])
    #expect(rows.map(\.rating) == [7, nil, 10, nil])
    #expect(rows.map(\.isWatched) == [true, true, true, true])
    #expect(rows[0].watchedOn == Day("2021-03-02") && rows[0].added == Day("2021-03-14")?.localStart)
  }

  static let savedAs: [Bytes] = {
    let separated = { (mark: String) in diary.replacing(",", with: mark).replacing("Paris\(mark)", with: "Paris,") }
    let dated = { (spell: (Substring) -> String) in diary.replacing(/2021-03-(\d\d)/) { spell($0.1) } }
    let texts = [
      "\u{FEFF}" + diary, diary.replacing("\n", with: "\r\n"), diary.replacing("\n", with: "\r"),
      separated(";").replacing("3.5", with: "3,5"), separated("\t"), separated(" , "), "sep=;\n" + separated(";"),
      "```csv\n" + diary + "```\n",
      "My films\nExported, by me\n\n" + diary, diary.replacing("\n", with: "\n,,,\n\n"),
      diary.replacing("Name,Year", with: "NAME,year"), diary.replacing("Paris, Texas", with: "Paris,\r\nTexas"),
      diary.replacing("2001", with: "2001.0").replacing("3.5", with: "３.５"),
      dated { "3/\($0)/2021" }, dated { "\($0)/03/21" }, dated { "\($0).03.2021 10:30" },
      dated { "Mar \($0), 2021".replacing(",", with: "") },
      dated { "\($0)-Mar-21" }, dated { "Sun Mar \($0) 09:07:24 2021" }, dated { "\(44255 + (Int($0) ?? 0))" },
    ]
    let little = diary.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
    let big = diary.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }
    return texts.map { Bytes($0.utf8) } + [
      [0xFF, 0xFE] + little, [0xFE, 0xFF] + big,
    ]
  }()

  @Test(arguments: savedAs.indices)
  func aFileSavedAnotherWayGivesTheSameResult(index: Int) throws {
    #expect(try FileParser.parse(Self.savedAs[index], named: "list.csv") == parse(Self.diary))
  }

  @Test func aDateThatCouldBeEitherIsRefusedByName() {
    #expect(throws: FileError.ambiguousDate("01/02/2024", file: nil, line: 2)) {
      try parse("Title,Watched Date\nHeat,01/02/2024")
    }
  }

  @Test func readsEachGenerationOfIMDb() throws {
    let files = [
      #""position","const","created","Title","Title type","You rated","Year""# + "\n"
        + #""1","tt0000001","Fri Nov  7 09:07:24 2014","Show","Mini-Series","8","2010""#,
      "Position,Const,Created,Title,Title Type,IMDb Rating,Year,Your Rating\n1,tt0000001,2014-11-07,Show,tvSeries,5.1,2010,8",
      "Const,Your Rating,Date Rated,Title,Original Title,Title Type,Year\ntt0000001,8,2014-11-07,Show,Show,TV Series,2010",
    ]
    for text in files {
      let row = try #require(try parse(text).rows.first)
      #expect(row.item == item("imdb:tv:tt0000001", "Show", 2010))
      #expect(row.rating == 8 && row.isWatched && row.added == Day("2014-11-07")?.localStart)
    }
  }

  @Test func findsTheFilmsOfALetterboxdList() throws {
    let text = """
      Letterboxd list export v7
      Date,Name,Tags,URL,Description
      2024-01-01,Best,,,"One

      Two"

      Position,Name,Year,URL,Description
      1,Heat,1995,https://boxd.it/c,
      """
    #expect(try parse(text).items.map(\.name) == ["Heat"])
    #expect(throws: FileError.self) { try parse(text.replacing("Name,", with: "")) }
  }

  @Test func badRowsAreSkippedByLineAndOddValuesCostOnlyThemselves() throws {
    let file = try parse(
      """
      Title,Year,Title Type,Your Rating
      "Two
      lines",1990,Movie,
      ,1991,Movie,
      Pilot,1992,TV Episode,
      "Open,1993,Movie,
      I, Robot,2004,Movie,7
      "Weird Al" Live,soon,Movie,1e999
      """)
    #expect(file.items.map(\.name) == ["Two lines", "\"Weird Al\" Live"])
    #expect(file.skipped.map(\.place) == [4, 5, 6, 7].map { .line($0) })
    #expect(file.notes.count == 2 && file.notes.allSatisfy { $0.hasPrefix("Line 8") })
  }

  @Test(arguments: ["", "Title,Year\n"])
  func anEndlessNameIsSkippedAndNeverCutToFit(header: String) throws {
    let file = try parse(header + String(repeating: "é a", count: 5000) + "\nHeat")
    #expect(file.items.map(\.name) == ["Heat"] && file.skipped.count == 1)
  }

  @Test func readsAPlainList() throws {
    let text = """
      # To see
      Alien
      Film, 1965
      - Heat (1995)
      2. Ran\t1985
      Blade Runner 2049
      1917
      Paris, Texas
      #Alive
      https://www.imdb.com/title/tt0000001/?ref_=x
      https://www.themoviedb.org/tv/12-show
      https://boxd.it/c
      """
    let file = try parse(text, named: "films.txt")
    let names = ["Alien", "Film", "Heat", "Ran", "Blade Runner 2049", "1917", "Paris, Texas", "#Alive"]
    #expect(file.items.prefix(8).map(\.name) == names)
    #expect(file.items.compactMap(\.year) == [1965, 1995, 1985])
    #expect(file.items.suffix(2).map(\.id.description) == ["imdb:movie:tt0000001", "tmdb:tv:12"])
    #expect(file.skipped.map(\.place) == [.line(12)])
  }

  @Test func refusesWhatIsNoListOrPastTheLimits() {
    #expect(throws: FileError.notAList) { try parse("<!DOCTYPE html><p>Sign in") }
    #expect(throws: FileError.notText) { try FileParser.parse((0..<999).map { UInt8($0 % 251) }, named: "a.png") }
    #expect(throws: FileError.columns(.noTitle(found: ["Werk", "Jahr"]))) { try parse("Werk;Jahr\nHeat;1995") }
    #expect(throws: FileError.newerExport) { try parse(#"{"format":"blossom-downloads","version":2}"#) }
    #expect(throws: FileError.brokenJSON("it is cut short, nested too deep, or other JSON")) {
      try parse(String(repeating: #"{"a":"#, count: 100_000))
    }
    #expect(throws: FileError.tooLarge) {
      try FileParser.parse(Bytes(repeating: 65, count: 200 << 20 + 1), named: "a")
    }
    #expect(throws: FileError.tooManyRows) {
      try parse(
        #"{"format":"blossom-downloads","version":1,"items":["# + String(repeating: "{},", count: 500_001) + "]}")
    }
  }

  @Test func anItemFromAnUnknownSourceComesInWithItsId() throws {
    let item = #"{"id":"trakt:tv:5","name":"Odd","year":2001,"overview":"","genres":[],"aliases":[]}"#
    let file = try parse(#"{"format":"blossom-downloads","version":1,"items":[7,{"rating":4,"item":\#(item)}]}"#)
    #expect(
      file.rows.map { [$0.item.name, $0.item.kind.rawValue, $0.otherIDs[0].text] } == [["Odd", "tv", "trakt:tv:5"]])
    #expect(file.skipped.map(\.place) == [.item(1)] && file.rows[0].rating == 4)
  }

  @Test func anExportIsNotTrusted() throws {
    let file = try parse(
      #"""
      {"format":"blossom-downloads","version":1,"items":[
      {"item":{"id":"nonsense"}},
      {"rating":11,"item":{"id":"youtube:video:a","name":"A\u001b[2J}","overview":"","genres":[],"aliases":[],
        "mediaURL":"--script=x","picture":{"template":"file:///a","widths":[],"aspect":1}}}]}
      """#)
    #expect(file.items == [item("youtube:video:a", "A [2J}")])
    #expect(file.skipped.map(\.place) == [.line(2)] && file.rows[0].rating == nil)
  }

  @Test func mangledFilesNeverYieldUnsafeNames() {
    var seed: UInt64 = 1
    func next(_ bound: Int) -> Int {
      seed = seed &* 6_364_136_223_846_793_005 &+ 1
      return Int(seed >> 33) % bound
    }
    let noise = Bytes("\",;\n\r\t\\0-9/:{[\u{1B}".utf8) + [0xFF, 0]
    for round in 0..<300 {
      var bytes = Self.savedAs[round % Self.savedAs.count]
      for _ in 0..<8 { bytes[next(bytes.count)] = noise[next(noise.count)] }
      let names = (try? FileParser.parse(bytes, named: "a.csv"))?.items.map(\.name) ?? []
      #expect(names.allSatisfy { !$0.isEmpty && $0 == $0.singleLine })
    }
  }
}
