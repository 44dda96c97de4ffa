/// The questions that the terminal has yet to answer. They decide how long an Esc is held, and how long leaving waits.
struct PendingReplies: Equatable {
  /// How many batches of queries have had no answer, including those that are overdue.
  var batches: Int = 0
  /// Whether a batch is recent enough for its answers to be waited for.
  var awaitsBatch: Bool = false
  /// Whether a terminal beyond tmux has been asked. Its answers may come after tmux's own to a later fence.
  var awaitsBeyondTmux: Bool = false
}
