import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct OwnListTests {
  static let lines: [(String, String)] = [
    ("Psycho 1960", "Psycho|1960"),
    ("Ran — 1985", "Ran|1985"),
    ("Ran,1985", "Ran|1985"),
    ("1985 - Ran", "Ran|1985"),
    ("1985 Ran", "Ran|1985"),
    ("1985. Ran", "Ran|1985"),
    ("(1985) Ran", "Ran|1985"),
    ("3.Ran [1985]", "Ran|1985"),
    ("Blade Runner 2049", "Blade Runner 2049"),
    ("Blade Runner 2049 2017", "Blade Runner 2049|2017"),
    ("1917", "1917"),
    ("1917 (2019)", "1917|2019"),
    ("1917 2019", "1917|2019"),
    ("2001: A Space Odyssey", "2001: A Space Odyssey"),
    ("2001: A Space Odyssey 1968", "2001: A Space Odyssey|1968"),
    ("Wonder Woman 1984", "Wonder Woman|1984"),
    ("Class of 1999", "Class of 1999"),
    ("(500) Days of Summer", "(500) Days of Summer"),
    ("[REC] (2007)", "[REC]|2007"),
    ("*batteries not included", "*batteries not included"),
    ("M*A*S*H (1970)", "M*A*S*H|1970"),
    ("**M*A*S*H**", "M*A*S*H"),
    ("3:10 to Yuma", "3:10 to Yuma"),
    ("Fahrenheit 9/11", "Fahrenheit 9/11"),
    ("Stand by Me (1986)", "Stand by Me|1986"),
    ("North by Northwest", "North by Northwest"),
    ("Paris, Texas", "Paris, Texas"),
    ("\"Paris, Texas\",1984", "Paris, Texas|1984"),
    ("Mission: Impossible - Fallout", "Mission: Impossible - Fallout"),
    ("Birdman or (The Unexpected Virtue of Ignorance)", "Birdman or (The Unexpected Virtue of Ignorance)"),
    ("Dark (2017–2020)", "Dark|2017"),
    ("Dark (TV Series 2017– )", "Dark|2017|tv"),
    ("Ran (1985, Kurosawa)", "Ran|1985|“Kurosawa”"),
    ("Ran (1985) - very loud", "Ran|1985|“very loud”"),
    ("Ran - 1985 - very loud", "Ran|1985|“very loud”"),
    ("Fargo - Coen brothers", "Fargo|“Coen brothers”"),
    ("Duel by Spielberg", "Duel by Spielberg"),
    ("Duel by Steven Spielberg (1971)", "Duel by Steven Spielberg|1971"),
    ("- *Ran* by somebody, 1985", "Ran|1985|“by somebody”"),
    ("Ran (seen in 2019)", "Ran|“seen in 2019”"),
    ("Ran (1985) 9/10", "Ran|1985|watched|9"),
    ("Ran ★★★★", "Ran|watched|8"),
    ("Ran - watched 2024-03-14", "Ran|watched 2024-03-14"),
    ("- [x] Ran watched 2024-03-14", "Ran|watched 2024-03-14"),
    ("2024-03-14 Ran", "Ran|watched 2024-03-14"),
    ("- [x] Ran 1985 ✅ 2024-03-14", "Ran|1985|watched 2024-03-14"),
    ("- [x] Ran - 2024-03-14", "Ran|watched 2024-03-14|“2024-03-14”"),
    ("Ran 1985 #epic", "Ran|1985|“#epic”"),
    ("Ran #epic", "Ran|“#epic”"),
    ("Riot #1", "Riot #1"),
    ("[ ] Ran", "Ran"),
    ("1. [X] Ran", "Ran|watched"),
    ("Ran ✔️", "Ran|watched"),
    ("- ~~Ran (1985)~~", "Ran|1985|watched"),
    ("- [[Ran]] (1985)", "Ran|1985"),
    ("- **[Ran](https://www.themoviedb.org/movie/7-ran)** 1985", "Ran|1985|tmdb:movie:7"),
    ("Ran ([IMDb](https://imdb.com/title/tt0000001))", "Ran|imdb:movie:tt0000001"),
    ("Ran - https://films.example/ran", "Ran|“https://films.example/ran”"),
  ]

  @Test(arguments: lines)
  func readsALine(line: String, expected: String) throws {
    #expect(try ownFile(line, named: "films.txt").sketches == [expected])
  }

  @Test func onlyTheTitlesOfAMarkdownPageAreFilms() throws {
    let text = """
      ---
      title: Films
      tags: [a, film, watched]
      ---
      My films
      ========
      These are the ones that friends told me about.

      <!-- keep
      sorted -->
      - Epics:
        - [x] Ran (1985)
          - very loud
        - [ ] [Ben-Hur][hur]
      - Comedies
        - Up (2009)
      ***
      ```sh
      blossom import films.md
      ```
      ## Watched in 2024
      * Duel
      * [ ] Big
      ## Later
      + Tron

      [hur]: https://www.imdb.com/title/tt0000002/
      """
    let file = try ownFile(text, named: "stdin")
    #expect(
      file.sketches == [
        "Ran|1985|watched|“very loud”", "Ben-Hur|imdb:movie:tt0000002", "Up|2009", "Duel|watched", "Big", "Tron",
      ])
    #expect(file.skipped.map(\.place) == [7, 15, 18].map { .line($0) } && file.formats == ["Your own list"])
    #expect(file.notes.contains { $0.contains("“Watched in 2024”") })
  }

  @Test func readsOrg() throws {
    let text = """
      #+TITLE: Films
      * Epics [1/2]
      ** DONE Ran (1985) :war:
         CLOSED: [2024-03-14 Thu 20:00]
         :PROPERTIES:
         :ID: 12
         :END:
         Very loud.
      ** TODO [[https://www.imdb.com/title/tt0000002/][Ben-Hur]]
      * Others
      - [X] Up
      * Tron
      """
    #expect(
      try ownFile(text, named: "stdin").sketches == [
        "Ran|1985|watched 2024-03-14|“war\nVery loud.”", "Ben-Hur|imdb:movie:tt0000002", "Up|watched", "Tron",
      ])
  }

  @Test(arguments: [
    "Here they are:\n```\nRan\nUp\n```", "---\nRan\n\n---\nUp", "Titel\r\nRan\r\n  Up\r\n",
    "1 - Ran\n2 - Up", "•\tRan\n•\tUp", "To watch\nRan\nUp",
  ])
  func aListTypedAnotherWayGivesTheSameTitles(text: String) throws {
    #expect(try ownFile(text, named: "stdin").sketches == ["Ran", "Up"])
  }

  @Test func aListThatCreditsEveryFilmNeedsNoFamousNames() throws {
    let file = try ownFile("Ran by A. K.\nUp by Pete D\nStand by Me by Rob R", named: "films.txt")
    #expect(file.items.map(\.name) == ["Ran", "Up", "Stand by Me"])
  }

  @Test func numbersWithNoMarkAreNoPartOfTheNames() throws {
    #expect(try ownFile("1 Ran\n2 Up\n3 12 Angry Men", named: "a.txt").sketches == ["Ran", "Up", "12 Angry Men"])
    #expect(try ownFile("1 Night\n2 Guns\nRan", named: "a.txt").sketches == ["1 Night", "2 Guns", "Ran"])
  }

  @Test func aLabelInCapitalsEndsTheOneBeforeIt() throws {
    let file = try ownFile("SEEN\nRan\n\nRRR\nDuel\n\nMAYBE\nUp", named: "a.txt")
    #expect(file.sketches == ["Ran|watched", "RRR|watched", "Duel|watched", "Up"])
  }
}
