import Library

extension Command {
  private static let changeNumber: Parameter = .init(placeholder: "N", count: .atMostOne)
  private static let stepYes: Option = .init(
    name: "yes", summary: "do not ask, and do the rest where later changes stand in the way of some")

  static let undo: Command = .init(
    name: "undo", summary: "take back your last change on this machine, or change N", argument: changeNumber,
    options: [stepYes]
  ) { try await step(.undo, for: $0) }

  static let redo: Command = .init(
    name: "redo", summary: "make the last undone change again, or change N", argument: changeNumber,
    options: [stepYes]
  ) { try await step(.redo, for: $0) }

  private static func step(_ direction: HistoryStep.Direction, for invocation: Invocation) async throws {
    let mayAsk: Bool = Console.isInteractive && !invocation.has(stepYes)
    var step = HistoryStep(direction, number: try number(in: invocation), isCautious: mayAsk)
    step.mayLeaveSome = invocation.has(stepYes)
    let library: LibraryStore = invocation.library
    var receipt: Receipt = try await library.apply(.history(step))
    while let asked = receipt.refusal?.question {
      guard mayAsk else { throw Failure("\(asked.reason) \(asked.question) If so, add --yes.") }
      guard Console.confirm("\(asked.reason)\n\(asked.question)") else { throw Failure("Nothing was changed.") }
      receipt = try await library.apply(.history(asked.step))
    }
    if let refusal = receipt.refusal { throw Failure(refusal.description) }
    guard receipt.didChange else { throw Failure(receipt.summary + ".") }
    try Console.print(receipt)
  }

  private static func number(in invocation: Invocation) throws(UsageError) -> Int? {
    // A script's unset variable must not undo some other change.
    guard let word = invocation.argumentWords.first else { return nil }
    guard let number = Int(word), number > 0 else {
      throw UsageError("N is the number of a change, such as 12. To see them: blossom changes")
    }
    return number
  }
}
