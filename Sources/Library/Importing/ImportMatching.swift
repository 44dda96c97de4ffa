import Catalog

/// Finds out which titles an import's rows are, and keeps the answers as they come.
struct ImportMatching {
  private struct Subject: Sendable {
    let title: RecordID
    /// It was taken for a saved title by its name, which may be only one of two that the service knows.
    let checksGuess: Bool
    /// The refresher can't do it later.
    let isUrgent: Bool
  }

  /// Answers are written this many at a time, since each commit waits for the disk.
  private static let batchSize: Int = 40

  /// About a minute's worth, at the pace of the services that need no key. The refresher does the rest.
  static let mostWhenSlow: Int = 60

  let library: LibraryStore
  /// Whether what would take long is left to the refresher.
  let mayLeaveRest: Bool
  /// The rows that loose episodes wait for.
  let needed: Set<TitleID>
  let progress: Importer.ProgressHandler

  /// Throws only if the store fails or the task is cancelled.
  func match(_ written: RowWriter, asking questions: inout PacedQuestions) async throws {
    var subjects: [Subject] = try await subjects(among: written, lookup: questions.lookup)
    if mayLeaveRest {
      subjects = subjects.filter(\.isUrgent) + subjects.filter { !$0.isUrgent }.prefix(Self.mostWhenSlow)
    }
    var answers: [(subject: Subject, answer: TitleMatcher.Answer)] = []
    var done = 0
    progress(.matching(done: 0, total: subjects.count))
    try await questions.ask(about: subjects, question: question) { subject, answer in
      done += 1
      progress(.matching(done: done, total: subjects.count))
      if let answer { answers.append((subject, answer)) }
      if answers.count >= Self.batchSize {
        try await keep(answers)
        answers = []
      }
      return answer != .noLiveSource
    }
    try await keep(answers)
  }

  private func subjects(among written: RowWriter, lookup: any TitleLookup) async throws -> [Subject] {
    let joined = Set<RecordID>(written.newTitles.filter(\.isJoined).map(\.id))
    let titles: [RecordID] = (written.newTitles.map(\.id) + written.knownTitles).uniqued { $0 }
    let subjects: [Subject]? = try await library.read { store in
      var leads: Set<RecordID> = []
      return try titles.compactMap { title in
        guard let holdings = try store.holdings(of: title), holdings.item.kind.isTitle else { return nil }
        if lookup.mustMatch(holdings.item) {
          guard leads.insert(holdings.lead).inserted else { return nil }
          return Subject(
            title: title, checksGuess: false, isUrgent: holdings.item.titleIDs.contains(where: needed.contains))
        }
        guard joined.contains(title), try store.title(title)?.guess.isEmpty == false else { return nil }
        return Subject(title: title, checksGuess: true, isUrgent: true)
      }
    }
    return subjects ?? []
  }

  private func question(about subject: Subject) async throws -> PacedQuestions.Question<TitleMatcher.Answer>? {
    let question: TitleMatcher.Question? = try await library.read { store in
      guard subject.checksGuess else { return try store.question(about: subject.title) }
      return try store.title(subject.title).map { TitleMatcher.Question(item: $0.item, ids: $0.ids) }
    }
    guard let question else { return nil }
    return PacedQuestions.Question(kind: question.item.kind) { matcher throws(CatalogError) in
      try await matcher.match(question)
    }
  }

  private func keep(_ answers: [(subject: Subject, answer: TitleMatcher.Answer)]) async throws {
    guard answers.contains(where: { $0.answer != .noLiveSource }) else { return }
    try await library.write(.otherChange) { store in
      for (subject, answer) in answers {
        if subject.checksGuess {
          try store.take(answer, forGuessOf: subject.title)
        } else {
          try store.take(answer, forEntryOf: subject.title)
        }
      }
    }
  }
}
