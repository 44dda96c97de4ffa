import Catalog
import Library
import Media
import Platform
import Settings

/// Telling the user what came of scanning and playing their files.
extension Context {
  /// The file that playing a title would play.
  func copy(for pick: Pick?) -> OwnedCopy? {
    guard let pick, let part = pick.subject?.part else { return nil }
    return library.shelf.owned[pick.item.id]?.copy(for: part)
  }

  mutating func follow(_ event: FilesEvent) {
    switch event {
    case .changed: library.shelf.invalidate()
    case .activity(let activity):
      library.shelf.activity = activity
      if activity == nil { library.shelf.invalidate() }
    case .played(let news): follow(news)
    case .trouble(let words): add(problem: words)
    // The state follows these, since they open panels.
    case .places: break
    case .added(let folder, let report):
      library.shelf.invalidate()
      config.folders = report.folders
      let summary: String = Words.added(folder: folder, videos: report.tally.added)
      guard let problem = report.loss ?? report.problems.first else { return show(Notice(text: summary, isLong: true)) }
      warn(
        report.refused.isEmpty ? "\(summary). \(problem)\(Words.more(problems: report.problems.count - 1))" : problem)
    }
  }

  mutating func follow(_ news: PlayNews) {
    switch news {
    case .progress(let file, let position, _):
      for id in file.item?.allIDs ?? [] { library.shelf.owned[id]?.move(file.copy, to: position) }
    case .logged(let play, let receipt): tell(of: play, receipt)
    case .moved(let receipt):
      library.invalidate()
      effects.append(.libraryGrew)
      show(Notice(text: Words.offer(.undo, after: receipt.summary, keys: keys), staysUntilKey: true))
    case .waiting(let play):
      library.shelf.invalidate()
      if play.item == nil { show(Notice(text: Words.notLogged(play, keys: keys), staysUntilKey: true)) }
    case .skipped(let file):
      if notice?.waitsForKey != true { show(Notice(text: file.wordsForSkipping, staysUntilKey: true)) }
    case .trouble(let words): add(problem: words)
    }
  }

  /// It stays until a key is pressed, since the user is looking at the film.
  private mutating func tell(of play: Play, _ receipt: Receipt) {
    library.invalidate()
    library.shelf.invalidate()
    guard receipt.didChange else { return }
    effects.append(.playLogged([play.item].compactMap(\.self)))
    let earlier: Int = library.shelf.justLogged.map { $0.earlier + 1 } ?? 0
    library.shelf.justLogged = ShelfState.Logged(play: play, viewings: receipt.viewings, earlier: earlier)
    var text: String = receipt.summary
    if earlier > 0 { text += ", and \(earlier) before it" }
    text = Words.offer(.undo, after: Words.offer(.rate, after: text, keys: keys), keys: keys)
    if let warning = receipt.warning { return add(problem: "\(text). \(warning)") }
    if notice?.isProblem == true { return add(problem: text) }
    show(Notice(text: text, staysUntilKey: true))
  }

  /// A problem that has not been seen yet must not be lost to what comes after it.
  mutating func add(problem: String) {
    guard let earlier = notice, earlier.waitsForKey else { return warn(problem) }
    warn(earlier.text + "\n" + problem)
  }
}
