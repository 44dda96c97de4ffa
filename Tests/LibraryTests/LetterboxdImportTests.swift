import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct LetterboxdImportTests {
  static let export = TestExport([
    "diary.csv": """
    Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date
    2021-03-14,Paper Harbour,1984,https://boxd.it/e1,3,,"cinema, 35mm",2021-03-13
    2022-06-20,Paper Harbour,1984,https://boxd.it/e2,4,Yes,,2022-06-19
    """,
    "reviews.csv": """
    Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date
    2022-06-20,Paper Harbour,1984,https://boxd.it/e2,4,Yes,"<i>Better</i> &amp; sadder <3

    Twice.",,2022-06-19
    """,
    "watched.csv": """
    Date,Name,Year,Letterboxd URI
    2021-03-14,Paper Harbour,1984,https://boxd.it/a
    2020-01-15,Salt,1999,https://boxd.it/b
    """,
    "ratings.csv": "Date,Name,Year,Letterboxd URI,Rating\n2023-01-15,Paper Harbour,1984,https://boxd.it/a,4.5",
    "watchlist.csv": "Date,Name,Year,Letterboxd URI\n2023-02-16,Tin Moon,2011,https://boxd.it/c",
    "likes/films.csv": "Date,Name,Year,Letterboxd URI\n2020-01-15,Salt,1999,https://boxd.it/b",
    "likes/reviews.csv": "Date,Content\n2020-01-15,https://boxd.it/r",
    "lists/boats.csv": """
    Letterboxd list export v7
    Date,Name,Tags,URL,Description
    2024-01-17,Boats,,https://boxd.it/l,"Wet

    films"

    Position,Name,Year,URL,Description
    1,Tin Moon,2011,https://boxd.it/c,Start here
    2,Salt,1999,https://boxd.it/b,
    """,
    "deleted/diary.csv": "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date\n2020-01-15,Gone,1990,,,,,",
    "profile.csv": "Date Joined,Username,Given Name\n2019-01-01,someone,Some",
  ])

  @Test func theWholeExportComesIn() throws {
    let file = try Self.export.read()
    #expect(
      file.outline == [
        "Paper Harbour (1984) | rated 9 | seen 2021-03-13 (6) | seen 2022-06-19 (8) “Better & sadder <3\n\nTwice.” "
          + "| on 35mm | on cinema",
        "Salt (1999) | seen ~2020-01-15 | on Likes | on Boats #2",
        "Tin Moon (2011) | on Boats #1 “Start here”",
      ])
    #expect(file.lists[ListName.key(of: "Boats")]?.description == "Wet\n\nfilms")
    #expect(file.formats == ["Letterboxd"] && file.rowCount == 11 && file.skipped.isEmpty)
    #expect(file.unusedFiles == ["deleted/diary.csv", "likes/reviews.csv", "profile.csv"])
  }

  @Test func likedReviewsAloneAreSkipped() throws {
    #expect(try Self.export.only("likes/reviews.csv").read().skippedPlaces == ["line 2"])
  }

  @Test func oneFileSettlesTheDatesOfAnother() throws {
    let header = "Date,Name,Year,Letterboxd URI\n"
    let files = ["watched.csv": header + "01/02/2020,Salt,1999,", "watchlist.csv": header + "16/02/2020,Ran,1985,"]
    #expect(try TestExport(files).read().outline == ["Ran (1985)", "Salt (1999) | seen ~2020-02-01"])
  }

  @Test func reviewsAloneAreViewings() throws {
    #expect(try Self.export.only("reviews.csv").read().rows.map(\.watchedOn) == [Day("2022-06-19")])
  }

  @Test func aRatingPastFiveIsReportedAndRescalesNothing() throws {
    let text = "Date,Name,Year,Letterboxd URI,Rating\n2023-01-15,Salt,1999,,8\n2023-01-15,Tin Moon,2011,,2"
    let file = try TestExport(["ratings.csv": text]).read()
    #expect(file.rows.map(\.rating) == [nil, 4])
    #expect(file.notes.map { $0.hasPrefix("Line 2: “8” is not a rating from 0.5 to 5") } == [true])
  }

  @Test func aColumnThatTheUserAddedStillSaysWhatWasWatched() throws {
    let text = "Date,Name,Year,Letterboxd URI,Watched\n2023-01-15,Salt,1999,,2023-04-18\n2023-01-15,Tin Moon,2011,,"
    #expect(try TestExport(["watchlist.csv": text]).read().rows.map(\.watchedOn) == [Day("2023-04-18"), nil])
  }

  @Test func aShortLinkAndALongOneDoNotMakeTwoFilms() throws {
    let export = TestExport([
      "watched.csv": "Date,Name,Year,Letterboxd URI\n2024-03-01,Moth,2019,https://letterboxd.com/film/moth/",
      "ratings.csv": "Date,Name,Year,Letterboxd URI,Rating\n2024-03-01,Moth,2019,https://boxd.it/a,4",
    ])
    #expect(try export.read().rows.map(\.rating) == [8])
  }

  @Test func aDiaryEntryGoesToTheNamesakeThatHasItsRating() throws {
    let export = TestExport([
      "ratings.csv": """
      Date,Name,Year,Letterboxd URI,Rating
      2024-01-01,Moth,2019,https://boxd.it/a,5
      2024-01-01,Moth,2019,https://boxd.it/b,1
      """,
      "diary.csv": "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Watched Date\n2024-05-02,Moth,2019,,1,,2024-05-01",
    ])
    #expect(
      try export.read().outline == [
        "Moth (2019) | rated 10 | seen ~2024-01-01", "Moth (2019) | rated 2 | seen 2024-05-01 (2)",
      ])
  }
}
