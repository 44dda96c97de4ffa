import Catalog
import Platform

/// Asks the services many questions, several at a time but at their own pace, and gives up when they can't be used.
struct PacedQuestions {
  typealias Ask<Answer> = @Sendable (inout TitleMatcher) async throws(CatalogError) -> Answer

  /// A question, and the kind of title whose service it goes to.
  struct Question<Answer: Sendable> {
    let kind: Kind
    let ask: Ask<Answer>
  }

  private struct Reply<Answer: Sendable>: Sendable {
    let result: Result<Answer, CatalogError>
    /// The wait that its requests have earned, beyond the one that was kept before it began.
    let owed: Duration
  }

  private struct Running<Subject, Answer: Sendable> {
    let subject: Subject
    /// Nil if there was nothing to ask about the subject.
    let task: Task<Reply<Answer>, Never>?
  }

  /// Enough to keep TMDB's rate at a latency of a quarter of a second.
  private static let mostAtOnce: Int = 8
  private static let mostFailuresInARow: Int = 5

  let lookup: any TitleLookup
  /// Why it gave up. It then asks nothing more.
  private(set) var failure: CatalogError?
  private let pause: @Sendable (Duration) async throws -> Void
  /// One question goes alone until a service has answered, so that an outage costs one request.
  private var isAnswering: Bool = false
  private var failuresInARow: Int = 0
  private var nextTurn: ContinuousClock.Instant = .now

  init(_ lookup: any TitleLookup, pause: @escaping @Sendable (Duration) async throws -> Void) {
    self.lookup = lookup
    self.pause = pause
  }

  /// Calls `take` for each subject in order, with nil if there was nothing to ask or no answer. It returns false to
  /// stop. Throws only what those two throw, or if the task is cancelled.
  mutating func ask<Subject, Answer: Sendable>(
    about subjects: [Subject], question: (Subject) async throws -> Question<Answer>?,
    take: (Subject, Answer?) async throws -> Bool
  ) async throws {
    var waiting: ArraySlice<Subject> = subjects[...]
    var running: [Running<Subject, Answer>] = []
    defer {
      for unfinished in running { unfinished.task?.cancel() }
    }
    while failure == nil {
      try Task.checkCancellation()
      let room: Int = if isAnswering { Self.mostAtOnce } else { 1 }
      if running.count < room, let subject = waiting.popFirst() {
        var task: Task<Reply<Answer>, Never>?
        if let question = try await question(subject) { task = try await start(question) }
        running.append(Running(subject: subject, task: task))
        continue
      }
      guard !running.isEmpty else { return }
      let oldest: Running<Subject, Answer> = running.removeFirst()
      let reply: Reply<Answer>? = await withTaskCancellationHandler {
        await oldest.task?.value
      } onCancel: { [task = oldest.task] in
        task?.cancel()
      }
      try Task.checkCancellation()
      guard try await take(oldest.subject, reply.flatMap { note($0) }) else { return }
    }
  }

  private mutating func start<Answer>(_ question: Question<Answer>) async throws -> Task<Reply<Answer>, Never> {
    let wait: Duration = nextTurn - .now
    if wait > .zero { try await pause(wait) }
    let spacing: Duration = lookup.spacing(for: question.kind)
    // Counted from when it was due, so that waking a little late does not add up.
    nextTurn = min(max(nextTurn, .now - spacing / 4), .now) + spacing
    return Task { [lookup, pause, ask = question.ask] in
      var matcher = TitleMatcher(lookup)
      var result: Result<Answer, CatalogError> = await Self.result(of: ask, with: &matcher)
      for _ in 0..<2 {
        guard case .failure(let error) = result, error.reason == .rateLimited else { break }
        do { try await pause(.seconds(10)) } catch { break }
        result = await Self.result(of: ask, with: &matcher)
      }
      return Reply(result: result, owed: max(.zero, matcher.spacing.takeWait() - spacing))
    }
  }

  private static func result<Answer>(of ask: Ask<Answer>, with matcher: inout TitleMatcher) async
    -> Result<Answer, CatalogError>
  {
    do { return .success(try await ask(&matcher)) } catch { return .failure(error) }
  }

  private mutating func note<Answer>(_ reply: Reply<Answer>) -> Answer? {
    nextTurn += reply.owed
    switch reply.result {
    case .success(let answer):
      isAnswering = true
      failuresInARow = 0
      return answer
    case .failure(let error):
      if error.reason != .notFound { failuresInARow += 1 }
      if error.stopsWork || failuresInARow == Self.mostFailuresInARow { failure = error }
      return nil
    }
  }
}
