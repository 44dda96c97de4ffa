import Catalog
import Platform

/// Decides which change a step in the history is about, whether to ask first, and what to say.
struct Undoing {
  private static let mostChangesNamed: Int = 3

  let store: Store

  /// `ownChanges` are the numbers of those that this run has made, undone or redone. Nil if there is no change to take.
  func take(_ step: HistoryStep, ownChanges: Set<Int> = []) throws -> Receipt? {
    guard let change = try change(for: step) else { return nil }
    var agreed = HistoryStep(step.direction, number: change.number)
    agreed.mayLeaveSome = step.mayLeaveSome
    let verb: String = step.direction.rawValue.capitalisedFirst
    if step.isCautious, !ownChanges.contains(change.number), let reason = try reasonToAsk(about: change) {
      throw Refusal(HistoryQuestion(reason: reason, question: "\(verb) it?", step: agreed))
    }
    if step.direction == .redo, step.number == nil, !step.mayLeaveSome, try isOvertaken(change) {
      let reason = "\(change.named) was undone before your latest changes, so it may no longer be wanted."
      throw Refusal(HistoryQuestion(reason: reason, question: "Redo it?", step: agreed))
    }
    let namesakes: Int = try countListsThatShareNames()
    let reversal = try Reversal(of: change, in: store)
    try reversal.run()
    let done: String = if step.direction == .undo { "undone" } else { "redone" }
    guard try countListsThatShareNames() <= namesakes else {
      throw Refusal("\(change.named) can't be \(done), since another list has that name now. Rename that one first.")
    }
    var summary = "\(done.capitalisedFirst): \(change.summary)"
    if !reversal.left.isEmpty {
      let obstacles: [PastChange] = try reversal.obstacles.sorted(by: >).compactMap(store.change(numbered:))
      // Plain undo goes on, or it would stop at this change for ever.
      guard reversal.hasEffect || step.mayLeaveSome || step.direction == .undo && step.number == nil else {
        throw Refusal("\(change.named) can't be \(done). \(Self.words(for: obstacles))\(Self.advice(on: obstacles))")
      }
      // A title, a list or a place on To Watch that stays for the sake of a later change is what anyone would expect.
      if reversal.hasEffect, !step.mayLeaveSome, try !reversal.left.allSatisfy(isMinor) {
        agreed.mayLeaveSome = true
        let reason: String =
          "\(change.named) can't be \(done) for \(try subject(of: reversal.left)). \(Self.words(for: obstacles))"
        throw Refusal(HistoryQuestion(reason: reason, question: "\(verb) the rest?", step: agreed))
      }
      summary += ". Later changes to \(try subject(of: reversal.left)) stay"
    }
    if !reversal.shared.isEmpty {
      summary += ". What another machine already had of \(try subject(of: reversal.shared)) stays"
    }
    if !reversal.revived.isEmpty { summary += ". That brought back \(try subject(of: reversal.revived))" }
    if change.author == .sync { summary += ". The next sync does the same elsewhere" }
    return Receipt(summary: summary, didChange: true, number: change.number)
  }

  private func change(for step: HistoryStep) throws -> PastChange? {
    guard let number = step.number else {
      return if step.direction == .undo { try store.lastOwnChange() } else { try store.lastUndoneChange() }
    }
    guard let change = try store.change(numbered: number) else { throw Refusal.noChange(numbered: number) }
    guard change.isUndone == (step.direction == .redo) else {
      let state: String = if change.isUndone { "is undone already" } else { "is not undone" }
      throw Refusal("\(change.named) \(state).")
    }
    return change
  }

  /// Whether the user has made a new change since undoing this one.
  private func isOvertaken(_ change: PastChange) throws -> Bool {
    let newer = "key > ?2 AND turn > ?3 AND author = '\(PastChange.Author.you)' LIMIT 1"
    return try !store.changes(where: newer, [change.number, change.turn]).isEmpty
  }

  private func reasonToAsk(about change: PastChange) throws -> String? {
    func count(_ what: String, in tables: [RecordTable]) throws -> Int {
      let names: String = tables.map { "'\($0.name)'" }.joined(separator: ", ")
      let sql: String = "SELECT count(DISTINCT \(what)) FROM inverses WHERE change = ? AND record_table IN (\(names))"
      return try store.database.integer(sql, change.number) ?? 0
    }
    let size = Extent(
      titles: try count("title", in: [Title.table] + RecordTable.filedUnderTitle),
      viewings: try count("id", in: [Viewing.table]))
    var causes: [String] = []
    if size.isLarge { causes.append("It concerns \(size).") }
    if change.author == .sync && !change.isUndone {
      causes.append("It came from another machine, and will be undone there too.")
    }
    guard !causes.isEmpty else { return nil }
    return (["\(change.named) was made on \(Day(localAt: change.made))."] + causes).joined(separator: " ")
  }

  private func isMinor(_ address: RecordAddress) throws -> Bool {
    guard address.table == ListEntry.table else { return address.table.holdsRecords }
    return try store.value(of: "list", at: address) == TitleList.watchlist.stored
  }

  private func countListsThatShareNames() throws -> Int {
    let names: [String] = try store.namedLists().map { ListName.key(of: $0.name) }
    return names.count - Set(names).count
  }

  /// Such as `Heat (1995)`, or `3 titles and 1 list`.
  private func subject(of records: [RecordAddress]) throws -> String {
    let lists: [RecordAddress] = records.filter { $0.table == TitleList.table }
    let titles: [RecordID] = records.filter { $0.table != TitleList.table }.map(\.title).uniqued { $0 }
    var parts: [String] = []
    if let only = titles.only, !records.contains(where: { $0.table == Dismissal.table }) {
      parts.append(try store.name(of: only))
    } else if !titles.isEmpty {
      parts.append(counted(titles.count, "title"))
    }
    if let only = lists.only, let name = String(stored: try store.value(of: "name", at: only) ?? .null) {
      parts.append("the list \(name)")
    } else if !lists.isEmpty {
      parts.append(counted(lists.count, "list"))
    }
    return parts.joined(separator: " and ")
  }

  private static func words(for obstacles: [PastChange]) -> String {
    guard let latest = obstacles.first else { return "What it is about has been changed or deleted since." }
    guard obstacles.count > 1 else { return "\(latest.named) came later, and stands in the way." }
    var numbers: String = obstacles.prefix(mostChangesNamed).map { String($0.number) }.joined(separator: ", ")
    if obstacles.count > mostChangesNamed { numbers += " and \(obstacles.count - mostChangesNamed) more" }
    return "Later changes stand in the way: \(numbers)."
  }

  private static func advice(on obstacles: [PastChange]) -> String {
    // Undoing a sync would take the other machine's work away.
    guard obstacles.allSatisfy({ $0.author == .you }) else { return "" }
    return switch obstacles.count {
    case 0: " Bring that back first."
    case 1: " Undo that first."
    default: " Undo those first."
    }
  }
}

extension PastChange {
  /// Such as `Change 12 (Saved Heat)`.
  fileprivate var named: String { "Change \(number) (\(summary))" }
}
