import Platform

/// What no rule can tell about a line, for an import that has no service to ask. Names are as `wordKey` spells them.
enum KnownNames {
  /// Well-known titles that start or end with a likely year.
  static let withYears: Set<String> = [
    "2001aspaceodyssey", "2001spaceodyssey", "2001odysseeimweltraum", "2001lodysseedelespace", "2001unaodisea",
    "2001odisseanellospazio", "2001umaodisseia", "2010theyearwemakecontact", "2001maniacs", "2000mules",
    "1990thebronxwarriors", "wonderwoman1984", "deathrace2000", "bluesbrothers2000", "fantasia2000", "dracula2000",
    "godzilla2000", "godzilla1985", "cherry2000", "pokemon2000", "pokemonthemovie2000", "airport1975", "argentina1985",
    "summer1993", "madrid1987", "space1999", "draculaad1972", "frankenstein1970", "fearstreet1994", "fearstreet1978",
    "fearstreetpartone1994", "fearstreetparttwo1978", "sealab2021",
  ]

  static let thatAreYears: Set<Int> = [1899, 1900, 1917, 1922, 1923, 1941, 1984, 1985, 2012]

  static let withBy: Set<String> = [
    "standbyme", "northbynorthwest", "callmebyyourname", "murderbydeath", "murderbynumbers", "deathbyhanging",
    "blindedbythelight", "drowningbynumbers", "manchesterbythesea",
  ]

  /// A year after one of these belongs to the name, as in `Class of 1984`.
  static let wordsBeforeYears: Set<String> = [
    "of", "in", "since", "until", "year", "summer", "anno", "annee", "jahr", "ano", "del", "de",
  ]

  /// Those that stay in lower case in a subtitle.
  static let smallWords: Set<String> = [
    "with", "from", "into", "over", "upon", "about", "versus", "eine", "einer", "eines", "dans", "pour", "avec",
    "della", "delle", "degli", "para", "voor",
  ]

  /// Whether it is a well-known director's surname, perhaps after other names.
  static func isDirector(_ text: String) -> Bool {
    let words: [String] = text.foldedWords.filter { $0 != "brothers" && $0 != "bros" && $0 != "the" }
    guard let surname = words.last, words.count <= 3, !text.contains(where: \.isNumber) else { return false }
    return directors.contains(surname) || words.count > 1 && commonSurnames.contains(surname)
  }

  private static let directors: Set<String> = [
    "almodovar", "altman", "antonioni", "aronofsky", "bergman", "bigelow", "bunuel", "campion", "cassavetes",
    "chazelle", "coen", "coens", "coppola", "cronenberg", "cuaron", "eastwood", "eggers", "fassbinder", "fellini",
    "fincher", "friedkin", "gerwig", "gilliam", "godard", "haneke", "herzog", "hitchcock", "inarritu", "jarmusch",
    "kiarostami", "kieslowski", "kubrick", "kurosawa", "lanthimos", "leone", "linklater", "lumet", "malick", "miyazaki",
    "nolan", "ozu", "peele", "polanski", "scorsese", "sciamma", "shyamalan", "soderbergh", "spielberg", "tarantino",
    "tarkovsky", "truffaut", "varda", "verhoeven", "villeneuve", "wachowski", "wachowskis", "welles", "wenders",
    "zemeckis",
  ]

  /// These could end a name too, so they count only after a first name.
  private static let commonSurnames: Set<String> = [
    "anderson", "burton", "cameron", "carpenter", "lynch", "mann", "palma", "scott", "toro", "wilder",
  ]
}
