/// A job that its owner waits for, and what the owner does with the answer.
struct Subscription<Owner> {
  let job: any Job
  fileprivate let receive: (inout Owner, JobResult, inout Context) -> Void

  init<Wanted: Job>(_ job: Wanted, receive: @escaping (inout Owner, Wanted.Answer, inout Context) -> Void) {
    self.job = job
    self.receive = { owner, result, context in
      guard let answer = result.answer as? Wanted.Answer else { return }
      receive(&owner, answer, &context)
    }
  }

  /// For the job of one of the owner's parts, such as a row. `forward` delivers the result to that part.
  init(forwarding job: any Job, _ forward: @escaping (inout Owner, JobResult, inout Context) -> Void) {
    self.job = job
    receive = forward
  }
}

/// A part of the state that waits for jobs. It hears only of those that it lists.
protocol Subscriber {
  func subscriptions(_ context: Context) -> [Subscription<Self>]
}

extension Subscriber {
  // A key path would be built again on each call here, since its type depends on `Self`.
  func jobs(_ context: Context) -> [any Job] { subscriptions(context).map { $0.job } }

  /// Its jobs, for the owner that holds it at `path` to list as its own.
  func subscriptions<Owner>(at path: WritableKeyPath<Owner, Self>, _ context: Context) -> [Subscription<Owner>] {
    jobs(context).map { Subscription<Owner>(forwarding: $0) { $0[keyPath: path].deliver($1, &$2) } }
  }

  mutating func deliver(_ result: JobResult, _ context: inout Context) {
    for subscription in subscriptions(context) where subscription.job.isSame(as: result.job) {
      subscription.receive(&self, result, &context)
    }
  }
}
