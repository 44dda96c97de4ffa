import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct OwnTableTests {
  func table(_ text: String, columns: String? = nil) throws(FileError) -> ImportBatch {
    try ownFile(text, named: "films.csv", columns: columns)
  }

  @Test(arguments: [
    "Title;Year;Seen?;Date watched;My rating;Comments\nRan;1985;yes;3 March 2024;9;Loud\nUp;2009;no;;;Soon",
    "Titel;Jahr;Gesehen;Gesehen am;Bewertung;Notizen\nRan;1985;ja;3. März 2024;9;Loud\nUp;2009;nein;;;Soon",
    "Titre;Année;Vu;Vu le;Note;Commentaire\nRan;1985;oui;dim. 3 mars 2024;9;Loud\nUp;2009;non;;;Soon",
    "Título;Año;Vista;Fecha;Nota;Notas\nRan;1985;sí;3 de marzo de 2024;9;Loud\nUp;2009;no;;;Soon",
    "Titolo;Anno;Visto;Visto il;Voto;Note\nRan;1985;sì;3 marzo 2024;9;Loud\nUp;2009;no;;;Soon",
    "Filme;Ano;Assistido;Assistido em;Nota;Observações\nRan;1985;sim;3 de março de 2024;9;Loud\nUp;2009;não;;;Soon",
    "Titel;Jaar;Gezien;Gezien op;Cijfer;Opmerkingen\nRan;1985;ja;3 mrt 2024;9;Loud\nUp;2009;nee;;;Soon",
    "| Film | Year | Seen | Rating | Notes |\n|:--|--|--|--|--|\n| **Ran** | 1985 | 2024-03-03 | 4.5/5 | Loud |\n| Up | 2009 | [ ] | | Soon |",
    "#+TITLE: Films\n|---+---|\n| Name | Status | When | Stars | Notes |\n|---+---|\n| Ran (1985) | DONE | 2024-03-03 | ★★★★½ | Loud |\n| Up (2009) | TODO | | | Soon |",
  ])
  func everyLanguageAndLayoutGivesTheSameRows(text: String) throws {
    let file = try table(text)
    #expect(file.sketches == ["Ran|1985|watched 2024-03-03|9|“Loud”", "Up|2009|“Soon”"])
    #expect(file.formats == ["Your own table"] && file.unusedColumns.isEmpty && file.skipped.isEmpty)
  }

  @Test(arguments: ["Déjà vu", "Schon gesehen?", "Già visto", "Já vi", "Already watched", "Finished"])
  func aHeadingMayAskWhetherItWasWatched(heading: String) throws {
    #expect(try table("Title,\(heading)\nRan,x\nUp,").sketches == ["Ran|watched", "Up"])
  }

  @Test func aWordInBracketsCanChangeWhatAHeadingMeans() throws {
    #expect(try table("Title,Year (watched),Date (release)\nRan,2020,1985-06-01").sketches == ["Ran|1985|watched"])
  }

  @Test(arguments: [
    "Title,Year,Rating,Votes\nRan,1985,8.2,140000", "TMDb ID,Type,Name,Release Date,Rating\n1,movie,Ran,1985-06-01,8.2",
  ])
  func thePublicsScoreIsNotTheUsers(text: String) throws {
    let file = try table(text)
    #expect(file.rows.map(\.rating) == [nil] && !file.rows[0].isWatched)
    #expect(file.unusedColumns.flatMap(\.names).contains("Rating"))
    #expect(try table(text, columns: "rating10=Rating").rows.map(\.rating) == [8])
  }

  @Test func aStatusSaysHowFarATitleGotAndAnUnknownOneIsReported() throws {
    let file = try table(
      "Title,Type,Status\nA,Film,✅ Watched\nB,Film,À voir\nC,Serie,abgebrochen\nD,TV,On hold\nE,TV,viendo\nF,Film,lent")
    #expect(file.sketches == ["A|watched", "B", "C|tv|dropped", "D|tv|paused", "E|tv", "F"])
    #expect(file.notes.count == 1 && file.notes[0].hasPrefix("Line 7: “lent” is not a status"))
  }

  @Test(
    arguments: [
      ("Rating", "4 5 45", [8, 10, nil]), ("Rating", "4 5 8", [4, 5, 8]), ("Rating", "3.5 4 7", [7, 8, nil]),
      ("Rating", "8/10 4/5 80%", [8, 8, 8]), ("Rating", "8/10 4 11/10", [8, 4, nil]), ("Score", "85 70 5", [9, 7, 1]),
      ("Rating (out of 10)", "4 5 3", [4, 5, 3]), ("Note /20", "16 8 21", [8, 4, nil]),
      ("Stars (1-5)", "4 8 nan", [8, nil, nil]),
      ("Rating (IMDb)", "8 7 6", [nil, nil, nil]), ("Rating", "PG inf -1", [nil, nil, nil]),
    ] as [(String, String, [Int?])])
  func ratingsKeepTheirScale(heading: String, values: String, expected: [Int?]) throws {
    let rows = values.split(separator: " ").enumerated().map { "Film \($0),\($1)" }
    #expect(try table((["Title,\(heading)"] + rows).joined(separator: "\n")).rows.map(\.rating) == expected)
  }

  @Test func aGuessedScaleAndAnImpossibleRatingAreBothReported() throws {
    let notes = try table("Title,Rating\nRan,4\nUp,45").notes
    #expect(notes.count == 2 && notes[0].contains("--columns rating10=Rating") && notes[1].hasPrefix("Line 3: “45”"))
    #expect(try table("Title,Rating\nRan,4", columns: "rating10=Rating").sketches == ["Ran|watched|4"])
  }

  @Test func columnsThatGaveNothingAreNamed() throws {
    let file = try table("ID,Title,Rating,Your Rating,IMDb,Type,Lent to,\n1,Ran,8.2,,8.2,Epic,Ann,x")
    #expect(file.sketches == ["Ran"])
    #expect(file.unusedColumns.map(\.names) == [["ID", "Rating", "IMDb", "Type", "Lent to", "column 8"]])
    #expect(try table("Titel;Note\nRan;1").unusedColumns.map(\.names) == [["Note"]])
  }

  @Test func oneEpisodeOrSeasonNeverMarksAWholeShow() throws {
    let file = try table("Show,Season,Episode,Watched\nDark,1,2,yes\nLost,1,,yes")
    #expect(file.sketches == ["Dark|tv|watched S1 E2", "Lost|tv"] && file.notes.count == 1)
  }

  @Test func aNoteKeepsItsLinesAndAVagueDateStillMeansWatched() throws {
    let file = try table("Title,Watched Date,Review,Notes\nRan,2019,\"One\n\nTwo\",Three")
    #expect(file.sketches == ["Ran|watched|“One\n\nTwo\n\nThree”"] && file.notes.count == 1)
  }

  @Test func aRowOfSumsIsNoTitle() throws {
    let file = try table("Title,Year,Minutes\nRan,1985,162\nTotal,2016,90\nTotal,,252")
    #expect(file.sketches == ["Ran|1985", "Total|2016"] && file.skipped.map(\.place) == [.line(4)])
  }

  @Test func columnsCanBeNamed() throws {
    let text = "Naslov,Vrsta,Stanje,\"Godina, od\"\nRan,Movie,Watched,1985\nUp,Movie,Watched,2009"
    func failure(_ columns: String?) -> String {
      do { return "\(try table(text, columns: columns).sketches)" } catch { return error.description }
    }
    let file = try table(text, columns: "Title=naslov, year=Godina, od,status=Stanje")
    #expect(file.sketches == ["Ran|1985|watched", "Up|2009|watched"])
    #expect(failure(nil).contains("“Naslov”, “Vrsta”") && failure(nil).contains("--columns title=…,year=…"))
    #expect(failure("titl=Naslov").contains("Did you mean “title”?"))
    #expect(failure("title=Naslow").contains("Did you mean “Naslov”?"))
    #expect(failure("Naslov").contains("takes pairs") && failure("title=Naslov,name=Vrsta").contains("two columns"))
    #expect(failure("status=Stanje").hasPrefix("No column is headed Title"))
  }

  @Test func eachTableOfADocumentGoesByItsHeading() throws {
    let text = """
      Some films that I keep track of.

      ## Seen
      Title | Year
      --- | ---
      [Ran](https://www.imdb.com/title/tt0000001/) | 1985

      ## Series to watch
      | Title |
      |---|
      | This \\| That |
      """
    let file = try ownFile(text, named: "films.md")
    #expect(file.sketches == ["Ran|1985|imdb:movie:tt0000001|watched", "This | That|tv"])
    #expect(file.skipped.map(\.place) == [.line(1)])
  }
}
