import Catalog
import Formats
import Library
import Platform
import Settings

/// What follows from importing, exporting, adding a key and setting up a sync.
extension AppState {
  mutating func follow(_ event: SetupEvent) {
    switch event {
    case .importing(let progress):
      if case .running(let name, _) = context.importing { context.importing = .running(name: name, progress) }
    case .imported(let report): finishImport(with: report)
    case .unread(let request, let error):
      guard let question = ChoiceOverlay(asking: error, about: request) else { return failImport(error.description) }
      context.importing = nil
      context.interrupt(with: question)
    case .importFailed(let cause): failImport(cause)
    case .exported(let notice): context.show(notice)
    case .keyAdded(let isInUse): takeUpKey(isInUse: isInUse)
    case .keyRefused(let cause):
      guard context.overlay is KeyOverlay else { return context.add(problem: "The key was not stored. \(cause)") }
      context.overlay = KeyOverlay(problem: cause)
    case .syncsWith(let target, let news):
      context.syncTarget = target
      context.library.didSyncFail = false
      context.library.invalidate()
      context.show(Notice(text: Words.syncs(with: target, news: news), isLong: true))
    case .failed(let cause, let task): fail(task, because: cause)
    }
  }

  /// The field comes back only if the user is still waiting, or it would take keys that were meant for something else.
  private mutating func fail(_ task: SetupTask?, because cause: String) {
    let isAwaited: Bool = context.notice?.isProgress == true
    if isAwaited { context.show(nil) }
    guard isAwaited, context.overlay == nil, let field = task.flatMap(FieldOverlay.init(retrying:)) else {
      return context.add(problem: cause)
    }
    context.overlay = field.with(problem: cause)
  }

  private mutating func finishImport(with report: ImportReport) {
    guard case .running(let name, _) = context.importing else { return }
    context.importing = .done(name: name, report)
    context.library.invalidate()
    context.effects.append(.libraryGrew)
    guard !(screen is ImportScreen) else { return }
    let gains: String = ImportAccount(report: report, isDryRun: false).gains
    let text = "Imported \(gains). For the report, \(Words.viaPalette("import", keys: context.keys))"
    context.show(Notice(text: text, staysUntilKey: true))
  }

  private mutating func failImport(_ cause: String) {
    context.library.invalidate()
    guard screen is ImportScreen else {
      context.importing = nil
      return context.add(problem: cause)
    }
    context.importing = .failed(cause)
  }

  /// The lists that came from the other sources start again.
  private mutating func takeUpKey(isInUse: Bool) {
    if context.overlay is KeyOverlay { context.overlay = nil }
    context.secrets.insert(.tmdbAPIKey)
    context.hasTMDB = isInUse
    guard isInUse else { return context.show(Notice(text: Words.keyNotInUse, isLong: true)) }
    navigation.replaceRoot(of: .home, with: HomeScreen(context))
    navigation.replaceRoot(of: .upcoming, with: UpcomingScreen(context))
    if let search = navigation.root(of: .search) as? SearchScreen {
      navigation.replaceRoot(of: .search, with: search.afresh)
    }
    if !navigation.hasOpenPage { withScreen { $0.arrive(&$1) } }
    context.effects.append(.serviceAnswered)
    context.show(Notice(text: Words.keyAdded(keys: context.keys), isLong: true))
  }
}
