import Library
import Platform
import Settings

/// Starting changes, and telling the user what came of changes, syncs and reads.
extension Context {
  mutating func apply(_ change: Change) {
    library.begin(change)
    effects.append(.change(change))
  }

  /// Says what came of a change, and which key reverses it.
  mutating func finish(_ change: Change, _ result: Result<Receipt, StoreError>) {
    switch result {
    case .success(let receipt):
      library.finish(change, receipt: receipt)
      drafts.finish(change, receipt)
      if let question = receipt.refusal?.question { return ask(question) }
      if receipt.refusal?.isFault == true { return warn(receipt.summary) }
      if case .files(let own) = change {
        // It has no place in the history, so there is no undo to offer.
        effects.append(.filesChanged(own))
        return say(receipt.summary)
      }
      if let warning = receipt.warning {
        return warn("\(receipt.summary). \(warning)")
      }
      if let lookalike = receipt.lookalike, let key = keys[.match].nonEmpty {
        return show(Notice(text: "\(receipt.summary). \(Words.offerToLink(lookalike, key: key))", isLong: true))
      }
      let reverse: Action = if change.isUndo { .redo } else { .undo }
      say(receipt.didChange ? Words.offer(reverse, after: receipt.summary, keys: keys) : receipt.summary)
    case .failure(let error):
      library.finish(change, receipt: nil)
      library.toldFailure = error
      warn(error.description)
    }
  }

  /// The cause of a failure is told once, and again on a refresh. The header goes on showing that there was one.
  mutating func finish(_ outcome: SyncOutcome) {
    switch outcome {
    case .done(let news):
      library.didSyncFail = false
      library.toldSyncFailure = nil
      guard let news else { return }
      library.invalidate()
      if notice?.waitsForKey != true { show(Notice(text: news, isLong: true)) }
    case .failed(let cause):
      library.didSyncFail = true
      guard cause != library.toldSyncFailure, notice?.isProblem != true else { return }
      library.toldSyncFailure = cause
      warn("Not synced. \(cause)")
    }
  }

  /// Tells of a read that failed, unless the user has heard of that failure already.
  mutating func report(_ failure: StoreError) {
    library.failedRevision = library.revision
    guard failure != library.toldFailure else { return }
    library.toldFailure = failure
    var text = failure.description
    if let notice, notice.isProblem { text += "\n" + notice.text }
    warn(text)
  }

  /// Undoes or redoes the last change, or the one with this number.
  mutating func take(_ direction: HistoryStep.Direction, number: Int? = nil) {
    apply(.history(HistoryStep(direction, number: number, isCautious: true)))
  }

  private mutating func ask(_ asked: HistoryQuestion) {
    let verb = asked.step.direction.rawValue
    let agree = Action(verb, for: .takeStep(asked.step))
    interrupt(with: QuestionOverlay(title: asked.question, question: asked.reason, answer: verb, action: agree))
  }
}
