@testable import Library

/// Who may have seen each viewing, rating and note of a simulation. None may go unless such a one took it away.
///
/// A library is taken to have heard all that another knew as soon as anything has passed from that one. So the ledger
/// may excuse too much, but never too little.
struct SightLedger {
  struct Fact: Hashable {
    let id: RecordID
    /// `deleted` stands for a viewing itself.
    let column: String
    var value = ""
    var time = 0
  }

  private var known: [String: Set<Fact>] = [:]
  private var stated: Set<Fact> = []
  private var excused: Set<Fact> = []

  /// Takes a library's records before and after something that its user did.
  mutating func note(in library: String, from before: [TimedRecord], to after: [TimedRecord]) {
    let (old, new) = (Self.facts(in: before), Self.facts(in: after))
    for gone in old.subtracting(new) {
      excused.formUnion(known[library, default: []].filter { $0.id == gone.id && $0.column == gone.column })
    }
    stated.formUnion(new.subtracting(old))
    known[library, default: []].formUnion(new)
  }

  mutating func pass(from source: String, to target: String) {
    known[target, default: []].formUnion(known[source, default: []])
  }

  /// Of two ratings or notes for one place that have met, the one that does not show has been replaced.
  mutating func noteSync(of library: String, leaving records: [TimedRecord]) {
    for shown in Self.facts(in: records) where shown.column != "deleted" {
      let rivals = known[library, default: []].filter { $0.id == shown.id && $0.column == shown.column }
      excused.formUnion(rivals.subtracting([shown]))
      stated.insert(shown)
      known[library, default: []].insert(shown)
    }
  }

  func faults(in final: [TimedRecord]) -> [String] {
    let titles = Set(final.filter { $0.table == Title.table && !$0.isDeleted }.map(\.address.id))
    let shown = Self.facts(in: final.filter { titles.contains($0.address.title) })
    let lost = stated.subtracting(excused).filter { fact in
      !shown.contains { $0.id == fact.id && $0.column == fact.column }
    }
    return lost.map { "\($0) went, though nobody who had seen it deleted it" }
  }

  private static func facts(in records: [TimedRecord]) -> Set<Fact> {
    var facts: Set<Fact> = []
    for record in records where !record.isDeleted && record.table != LostNote.table {
      let id = record.address.id
      if record.table == Viewing.table { facts.insert(Fact(id: id, column: "deleted")) }
      if let note = record.note { facts.insert(Fact(id: id, column: "note", value: note)) }
      for column in ["rating", "value"] where record[column] != .null {
        facts.insert(Fact(id: id, column: column, value: "\(record[column])", time: record.time(of: column)))
      }
    }
    return facts
  }
}
