/// What a column of a table can hold.
enum ColumnRole: Int, CaseIterable {
  case name, originalName, year, kind, byline, url
  case id, otherIDs, imdbID, tmdbID, letterboxdURI
  case added, watched, watchedOn, ratedOn, released, rewatch, watchAgain, status
  /// A date that does not say what happened on it.
  case date
  case rating
  /// The `Rating` that Letterboxd's import format may have beside `Rating10`.
  case stars
  case note, diaryNotes, toWatchNote
  case isEstimated, offWatchlist
  case season, episode

  /// The column that each heading stands for, and how far down its list that heading is.
  static let byHeading: [String: (column: ColumnRole, rank: Int)] = {
    var all: [String: (column: ColumnRole, rank: Int)] = [:]
    for column in allCases {
      for (rank, heading) in column.headings.enumerated() { all[heading] = (column, rank) }
    }
    return all
  }()

  /// As `wordKey` spells them, in English, German, French, Spanish, Italian, Portuguese and Dutch.
  /// Of several in one table, the one that comes first here is used.
  private var headings: [String] {
    switch self {
    case .name:
      [
        "title", "name", "movietitle", "filmtitle", "moviename", "filmname", "titel", "titre", "titulo", "titolo",
        "filmtitel", "titredufilm", "nomdufilm", "titulodelapelicula", "nombredelapelicula", "titolodelfilm",
        "titulodofilme", "nomedofilme", "filmnaam", "nom", "nombre", "nome", "naam", "showtitle", "showname",
        "seriestitle", "seriesname", "englishtitle", "deutschertitel", "titles", "film", "movie", "pelicula", "filme",
        "films", "movies", "peliculas", "filmes", "show", "series", "serie", "tvshow",
      ]
    case .originalName:
      [
        "originaltitle", "originalname", "originaltitel", "titreoriginal", "titulooriginal", "titolooriginale",
        "origineletitel", "oorspronkelijketitel",
      ]
    case .year:
      [
        "year", "releaseyear", "yearreleased", "yearofrelease", "yr", "jahr", "erscheinungsjahr", "produktionsjahr",
        "annee", "anneedesortie", "ano", "anodeestreno", "anodelancamento", "anno", "annodiuscita", "jaar", "jaartal",
        "releasejaar",
      ]
    case .kind: ["titletype", "kind", "type", "mediatype", "typ", "art", "tipo", "soort"]
    case .byline:
      [
        "directors", "director", "directedby", "by", "regie", "regisseur", "realisateur", "realisatrice", "realisation",
        "direccion", "regista", "regia", "diretor", "direcao", "realizador",
      ]
    case .url: ["url", "link", "imdblink", "imdburl", "tmdblink", "tmdburl", "lien", "enlace"]
    case .id: ["id"]
    case .otherIDs: ["otherids"]
    case .imdbID: ["const", "imdbid", "tconst", "idimdb", "imdb"]
    case .tmdbID: ["tmdbid", "idtmdb", "tmdb"]
    case .letterboxdURI: ["letterboxduri"]
    case .added:
      [
        "added", "dateadded", "addedon", "created", "hinzugefugt", "hinzugefugtam", "ajoute", "ajoutele", "datedajout",
        "anadido", "anadida", "agregado", "aggiunto", "aggiuntoil", "adicionado", "adicionadoem", "toegevoegd",
        "toegevoegdop",
      ]
    case .date: ["date", "datum", "fecha", "data"]
    case .watched:
      [
        "watched", "seen", "seenit", "watchedit", "viewed", "done", "gesehen", "geschaut", "angesehen", "vu", "vue",
        "regarde", "visionne", "visto", "vista", "guardato", "assistido", "assisti", "gezien", "bekeken",
        "alreadywatched", "alreadyseen", "havewatched", "haveseen", "finished", "completed", "schongesehen",
        "bereitsgesehen", "dejavu", "yavisto", "yavista", "giavisto", "javi", "javisto", "jaassisti", "algezien",
        "gekeken", "yearwatched", "yearseen",
      ]
    case .watchedOn:
      [
        "watcheddate", "datewatched", "watchedon", "watchedat", "watchdate", "lastwatched", "dateseen", "seenon",
        "dateviewed", "viewingdate", "when", "gesehenam", "geschautam", "sehdatum", "vule", "datedevisionnage",
        "datevu", "vistoel", "vistael", "fechavista", "fechavisto", "fechadevisionado", "fechadevisualizacion",
        "vistoil", "datadivisione", "datavisione", "vistoem", "assistidoem", "dataassistido", "datadevisualizacao",
        "gezienop", "bekekenop", "datumgezien", "datumbekeken", "kijkdatum",
      ]
    case .ratedOn: ["daterated", "ratedon", "ratedat", "bewertetam"]
    case .released:
      [
        "releasedate", "released", "release", "erscheinungsdatum", "kinostart", "datedesortie", "sortie",
        "fechadeestreno", "estreno", "datadiuscita", "uscita", "datadelancamento", "lancamento", "releasedatum",
        "datereleased", "daterelease", "dateofrelease",
      ]
    case .rewatch: ["rewatch"]
    case .watchAgain: ["watchagain"]
    case .status:
      [
        "status", "watchstatus", "state", "stand", "statut", "etat", "estado", "estatus", "stato", "situacao",
      ]
    case .rating:
      [
        "yourrating", "yourated", "myrating", "myscore", "yourscore", "personalrating", "userrating", "meinebewertung",
        "meinewertung", "manote", "minota", "mipuntuacion", "mivaloracion", "miovoto", "ilmiovoto", "minhanota",
        "minhaavaliacao", "mijncijfer", "mijnscore", "mijnbeoordeling", "rating", "score", "stars", "star", "bewertung",
        "wertung", "sterne", "punkte", "notation", "etoiles", "puntuacion", "valoracion", "calificacion", "estrellas",
        "voto", "valutazione", "stelle", "avaliacao", "classificacao", "estrelas", "beoordeling", "waardering",
        "cijfer", "sterren",
      ]
    case .stars: []
    case .note:
      [
        "notes", "note", "mynotes", "comments", "comment", "review", "myreview", "minireview", "remarks", "remark",
        "thoughts",
        "memo", "notizen", "notiz", "kommentar", "kommentare", "bemerkung", "bemerkungen", "anmerkung", "anmerkungen",
        "commentaire", "commentaires", "remarque", "remarques", "avis", "critique", "notas", "nota", "comentario",
        "comentarios", "observaciones", "resena", "commento", "commenti", "appunti", "recensione", "observacoes",
        "anotacoes", "resenha", "notities", "notitie", "opmerking", "opmerkingen", "commentaar", "recensie",
        "monavis", "meinenotizen", "misnotas", "mijnnotities",
      ]
    case .season: ["season", "staffel", "saison", "temporada", "stagione", "seizoen"]
    case .episode: ["episode", "folge", "episodio", "capitulo", "puntata", "aflevering"]
    case .diaryNotes: ["diarynotes"]
    case .toWatchNote: ["towatchnote"]
    case .isEstimated: ["dateisestimated"]
    case .offWatchlist: ["offwatchlist"]
    }
  }
}
