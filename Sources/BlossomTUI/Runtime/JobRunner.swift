/// Keeps the jobs that the state lists running, and cancels the rest.
@MainActor final class JobRunner {
  struct Report: Sendable {
    /// Tells this run from an earlier, cancelled run of the same job.
    fileprivate let ticket: Int
    fileprivate let isFinal: Bool
    fileprivate let result: JobResult
  }

  private struct Run {
    let job: any Job
    let ticket: Int
    let task: Task<Void, Never>
  }

  private let backend: Backend
  private let deliver: @Sendable (Report) -> Void
  /// There are only ever a few, so they are compared and never hashed.
  private var runs: [Run] = []
  private var lastTicket: Int = 0

  init(backend: Backend, deliver: @escaping @Sendable (Report) -> Void) {
    self.backend = backend
    self.deliver = deliver
  }

  var taskCount: Int { runs.count }

  func keepRunning(_ jobs: [any Job]) {
    runs.removeAll { run in
      let isWanted: Bool = jobs.contains { $0.isSame(as: run.job) }
      if !isWanted { run.task.cancel() }
      return !isWanted
    }
    for job in jobs where !runs.contains(where: { $0.job.isSame(as: job) }) { start(job) }
  }

  /// Nil if the job has been cancelled meanwhile.
  func accept(_ report: Report) -> JobResult? {
    guard let index = runs.firstIndex(where: { $0.ticket == report.ticket }) else { return nil }
    if report.isFinal { runs.remove(at: index) }
    return report.result
  }

  private func start(_ job: any Job) {
    lastTicket += 1
    let ticket: Int = lastTicket
    let task = Task<Void, Never>.detached { [backend, deliver] in
      let result: JobResult = await job.result(with: backend) { preview in
        deliver(Report(ticket: ticket, isFinal: false, result: preview))
        // Waits until that is drawn: the first request loads libcurl, which would hold the frame up.
        await MainActor.run {}
      }
      deliver(Report(ticket: ticket, isFinal: true, result: result))
    }
    runs.append(Run(job: job, ticket: ticket, task: task))
  }
}
