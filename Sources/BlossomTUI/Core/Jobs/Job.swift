import Catalog
import Library
import Platform

/// Work that is wanted for as long as the state lists it. The runtime starts what joins the list and cancels what
/// leaves it, so no screen cancels anything and no request is without an owner. Equal jobs are done once.
protocol Job: Equatable, Sendable {
  associatedtype Answer: Sendable

  /// Runs away from the main actor. `preview` takes an answer to show meanwhile. What a cancelled job gives is dropped.
  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer
}

/// What jobs are done with.
struct Backend: Sendable {
  let catalog: CatalogClient
  let library: LibraryStore
  let time: TimeSource
  var environment: [String: String] = [:]
  var workingFolder: String = "/"

  /// From the root.
  func path(typed: String) -> String {
    typed.absolutePath(from: workingFolder, home: Environment.home(in: environment))
  }
}

/// An answer on its way to those who wait for its job.
struct JobResult: Sendable {
  let job: any Job
  let answer: any Sendable
}

extension Job {
  func isSame(as other: any Job) -> Bool { type(of: other) == Self.self && other as? Self == self }

  func result(with backend: Backend, preview: @Sendable (JobResult) async -> Void) async -> JobResult {
    let answer: Answer = await perform(with: backend) { await preview(JobResult(job: self, answer: $0)) }
    return JobResult(job: self, answer: answer)
  }
}
