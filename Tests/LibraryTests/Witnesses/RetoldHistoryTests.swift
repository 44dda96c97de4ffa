import Platform
import Testing

@testable import Catalog
@testable import Library

/// Tells one random history through several witnesses, and expects it back. `RETOLD_HISTORIES` sets how many.
struct RetoldHistoryTests {
  static let count = ProcessInfo.processInfo.environment["RETOLD_HISTORIES"].flatMap { UInt64($0) } ?? 12

  @Test(arguments: 1...count)
  func aHistoryComesBackWhoeverTellsItInWhateverOrder(seed: UInt64) async throws {
    var retelling = Retelling(seed: seed)
    try await retelling.tell()
    let diary = try await retelling.home.evenings()
    for machine in retelling.machines {
      let own = try await machine.library.evenings()
      #expect(own == diary, "\(retelling.steps)")
    }
    #expect(diary.map(\.withoutDay) == retelling.truth.map(\.evening.name).sorted(), "\(retelling.steps)")
    var left = diary
    // Those with the fewest possible days choose first.
    for told in retelling.truth.sorted(by: { $0.days.count < $1.days.count }) {
      let place = told.days.lazy.compactMap { left.firstIndex(of: "\(told.evening.name) \($0)") }.first
      left.remove(at: try #require(place, "\(told) is not in \(diary) after \(retelling.steps)"))
    }
    #expect(try await retelling.home.names(Filter(progress: .all)).count == retelling.titleCount)
  }
}

private struct Retelling {
  struct Told {
    let evening: Evening
    let witnesses: [Witness]
    /// The machines on which it was also logged by hand.
    let hands: [Int]
    /// The day that a person typed. Where there are only clocks, its day in any of the machines' zones.
    let days: [Day]
  }

  struct Machine {
    let library = TestLibrary()
    let zone: Int
    let guide: EpisodeGuide
  }

  private enum Step {
    case file(Witness, machine: Int)
    case hand(Evening, machine: Int)
    case sync(Int, Int)
  }

  private(set) var machines: [Machine] = []
  private(set) var truth: [Told] = []
  private(set) var steps: [String] = []
  private var random: SeededGenerator

  /// The user lives where the first machine is. The third has no key, and so another source's episodes.
  init(seed: UInt64) {
    random = SeededGenerator(seed: seed)
    for index in 0..<Int.random(in: 1...3, using: &random) {
      let guide = index == 2 ? Serial.guide(from: .tvmaze, inSeasonsOf: 6, firstID: 700) : Serial.guide()
      machines.append(Machine(zone: .random(in: -10...12, using: &random), guide: guide))
    }
    for film in 0..<6 {
      for time in 0..<Int.random(in: 0...2, using: &random) { watch(.film(film), inWeek: time * 20 + film) }
    }
    // TV Time has only numbers, which say something only where it has the seasons before them whole.
    let isOnTVTime = Bool.random(using: &random)
    for place in 1...Int.random(in: 1...12, using: &random) {
      watch(.episode(place), inWeek: place, sureWitness: isOnTVTime ? .tvTime : nil)
      if chance(5) { watch(.episode(place), inWeek: 30 + place) }
    }
  }

  var home: TestLibrary { machines[0].library }

  var titleCount: Int {
    Set(
      truth.map { told -> Evening.Watched in
        if case .episode = told.evening.watched { .episode(0) } else { told.evening.watched }
      }
    ).count
  }

  /// Each file is imported at home, and perhaps again there and elsewhere.
  mutating func tell() async throws {
    var plan: [Step] = truth.flatMap { told in told.hands.map { Step.hand(told.evening, machine: $0) } }
    for witness in Witness.allCases where truth.contains(where: { $0.witnesses.contains(witness) }) {
      plan.append(.file(witness, machine: 0))
      for machine in machines.indices where chance(2) { plan.append(.file(witness, machine: machine)) }
    }
    for other in machines.indices.dropFirst() {
      for _ in 0..<2 { plan.append(.sync(.random(in: 0..<other, using: &random), other)) }
    }
    for step in plan.shuffled(using: &random) { try await take(step) }
    for _ in 0..<2 {
      for other in machines.indices.dropFirst() { try await take(.sync(0, other)) }
      for machine in machines {
        machine.library.advance(days: 40)
        _ = await machine.library.refresher(Serial.lookup(machine.guide)).run()
      }
    }
    for other in machines.indices.dropFirst() { try await take(.sync(0, other)) }
  }

  private mutating func chance(_ oneIn: Int) -> Bool { Int.random(in: 0..<oneIn, using: &random) == 0 }

  /// It may be watched again the next evening. Only a witness that tells of both can show that they are two.
  private mutating func watch(_ watched: Evening.Watched, inWeek week: Int, sureWitness: Witness? = nil) {
    var witnesses = Witness.allCases.filter { $0.knows(watched) && $0 != .tvTime && chance(2) }
    if let sureWitness { witnesses.append(sureWitness) }
    let hands = machines.indices.filter { _ in chance(5) }
    if witnesses.isEmpty && hands.isEmpty { witnesses = [.trakt] }
    let first = Serial.premiere.adding(days: 400 + 7 * week)
    let hour = Double(Int.random(in: 18 * 4...26 * 4, using: &random)) / 4
    for day in chance(4) ? [first, first.adding(days: 1)] : [first] {
      let evening = Evening(watched, day: day, hour: hour, zone: machines[0].zone, id: truth.count)
      var days = [day]
      if hands.isEmpty && witnesses.allSatisfy(\.givesInstants) {
        days = Set(machines.map { Day(secondsSince1970: evening.seconds + $0.zone * 3600) }).sorted()
      }
      truth.append(Told(evening: evening, witnesses: witnesses, hands: hands, days: days))
    }
  }

  private mutating func take(_ step: Step) async throws {
    steps.append("\(step)".replacing(/[A-Za-z]+Tests\.|Catalog\./, with: ""))
    for machine in machines { machine.library.advance(days: 1 / 24) }
    switch step {
    case .file(let witness, let index):
      let machine = machines[index]
      let evenings = truth.filter { $0.witnesses.contains(witness) }.map(\.evening)
      let report = try await machine.library.hear(
        witness, of: evenings, zone: machine.zone, lookup: Serial.lookup(machine.guide))
      #expect(report.skipped.isEmpty)
    case .hand(let evening, let index):
      let change = Change.viewing(subject(of: evening, on: machines[index]), .log(ViewingDetails(day: evening.day)))
      let receipt = try await machines[index].library.store.apply(change)
      #expect(receipt.didChange, "\(receipt.summary)")
    case .sync(let near, let far):
      let wire = Wire(to: machines[far].library.store)
      _ = try await HostSync(library: machines[near].library.store, channel: wire, host: "far").run(SyncOptions())
    }
  }

  private func subject(of evening: Evening, on machine: Machine) -> Subject {
    switch evening.watched {
    case .film(let number): return Subject(Serial.film(number))
    case .episode(let place):
      var subject = Subject(Serial.show, .episode(machine.guide.episodes[place - 1].reference))
      subject.episodes = .given(machine.guide)
      return subject
    }
  }
}

extension String {
  fileprivate var withoutDay: String { split(separator: " ").dropLast().joined(separator: " ") }
}
