import Library
import Platform

/// How far a person says that they got with a title, in any of the languages of `ColumnRole`.
enum WrittenStatus: CaseIterable {
  case watched, toWatch, watching, paused, dropped, watchAgain

  private static let byWord: [String: WrittenStatus] = {
    var all: [String: WrittenStatus] = [:]
    for status in allCases {
      for word in status.words { all[word] = status }
    }
    return all
  }()

  init?(_ text: String) {
    guard !text.isEmpty, let status = Self.byWord[text.wordKey] else { return nil }
    self = status
  }

  var isWatched: Bool { self == .watched || self == .watchAgain }

  var showState: ShowState? {
    switch self {
    case .paused: .paused
    case .dropped: .dropped
    case .watched, .toWatch, .watching, .watchAgain: nil
    }
  }

  /// As `wordKey` spells them.
  private var words: [String] {
    switch self {
    case .watched:
      [
        "watched", "seen", "viewed", "done", "finished", "completed", "complete", "rewatched", "alreadywatched",
        "alreadyseen", "gesehen", "geschaut", "angesehen", "angeschaut", "fertig", "beendet", "abgeschlossen",
        "erledigt", "schongesehen", "bereitsgesehen", "vu", "vue", "vus", "vues", "dejavu", "regarde", "visionne",
        "termine", "terminee", "fini", "visto", "vista", "vistos", "vistas", "yavisto", "yavista", "terminado",
        "terminada", "completado", "completada", "finalizado", "finalizada", "visti", "viste", "giavisto", "guardato",
        "finito", "completato", "assistido", "assistida", "assistidos", "assisti", "javi", "concluido", "gezien",
        "bekeken", "gekeken", "algezien", "afgerond", "voltooid", "klaar",
        "seenit", "watchedit", "jaassisti",
      ]
    case .toWatch:
      [
        "towatch", "tosee", "todo", "unwatched", "unseen", "notwatched", "notseen", "notyet", "notstarted", "watchlist",
        "wishlist", "backlog", "queue", "queued", "planned", "planning", "plantowatch", "ptw", "want", "wanttowatch",
        "wanttosee", "watchlater", "later", "upnext", "pending", "tbd", "ungesehen", "nichtgesehen", "nochnicht",
        "nochnichtgesehen", "nochsehen", "zusehen", "nochzusehen", "ansehen", "anschauen", "willichsehen", "geplant",
        "offen", "merkliste", "vorgemerkt", "avoir", "aregarder", "pasvu", "pasvue", "nonvu", "pasencore",
        "pasencorevu", "prevu", "enviedevoir", "porver", "paraver", "pendiente", "pendientes", "quierover", "novisto",
        "novista", "sinver", "todaviano", "davedere", "daguardare", "nonvisto", "nonancora", "inprogramma", "aver",
        "querover", "queroassistir", "paraassistir", "aassistir", "naovisto", "naoassistido", "aindanao", "pendente",
        "tezien", "nogtezien", "tekijken", "nogtekijken", "nogkijken", "tebekijken", "wilikzien", "nietgezien",
        "nogniet", "nognietgezien", "gepland", "kijklijst", "needtowatch", "notyetwatched", "notwatchedyet",
        "notseenyet", "willichnochsehen",
      ]
    case .watching:
      [
        "watching", "currentlywatching", "inprogress", "started", "ongoing", "doing", "amschauen", "schaueich",
        "schauegerade", "angefangen", "begonnen", "laufend", "lauft", "encours", "commence", "viendo", "encurso",
        "enprogreso", "empezada", "empezado", "incorso", "invisione", "guardando", "stoguardando", "iniziato",
        "assistindo", "vendo", "emandamento", "bezig", "aanhetkijken", "kijkend",
      ]
    case .paused:
      [
        "paused", "onhold", "hold", "pause", "pausiert", "unterbrochen", "enpause", "enpausa", "pausado", "pausada",
        "inpausa", "sospeso", "empausa", "gepauzeerd",
      ]
    case .dropped:
      [
        "dropped", "abandoned", "gaveup", "quit", "stopped", "dnf", "didnotfinish", "abgebrochen", "aufgegeben",
        "abandonne", "abandonnee", "arrete", "abandonado", "abandonada", "dejada", "abbandonato", "abbandonata",
        "interrotto", "desisti", "gestopt", "afgehaakt", "opgegeven",
      ]
    case .watchAgain:
      [
        "watchagain", "torewatch", "rewatch", "rewatching", "nochmalsehen", "arevoir", "volveraver", "darivedere",
        "rever", "opnieuwkijken",
      ]
    }
  }
}

extension ImportRow {
  /// Takes a status that no viewing shows. Only a series can be paused or dropped.
  mutating func take(_ status: WrittenStatus?, telling log: ReadingLog) {
    if status == .watchAgain { watchAgain = true }
    guard let state = status?.showState else { return }
    show.status = state
    guard item.kind != .tv else { return }
    log.note("Only a series can be paused or dropped. A film with such a status stays on To Watch.")
  }
}
