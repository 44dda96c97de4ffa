import Platform

@testable import Library

/// One seeded history of three to five libraries that change, are copied and restored, and sync badly.
final class SyncSimulation {
  private final class Machine {
    let name: String
    let path: String
    /// Its own copy of the shared folder.
    let folder: String
    let now: @Sendable () -> Date
    /// In memory. It starts as a copy of the file at `path`, if there is one.
    var library: LibraryStore

    init(_ name: String, in root: String, now: @escaping @Sendable () -> Date) {
      self.name = name
      self.now = now
      path = "\(root)/\(name).sqlite"
      folder = "\(root)/\(name)"
      library = LibraryStore(StoreLocation(path: path, isRehearsal: true), now: now)
    }

    var ownFiles: [BatchFile] { files(in: folder) }

    func files(in folder: String) -> [BatchFile] {
      let own = BatchFile.machineName(forStoreAt: path)
      return Files.names(in: folder).sorted().compactMap(BatchFile.init).filter { $0.machine == own }
    }
  }

  private static let year = 365.0 * 86_400

  private(set) var log: [String] = []
  private let root: String
  private var random: SeededGenerator
  private let time = Locked(Date(timeIntervalSince1970: 1_700_000_000))
  private let areClocksTrue: Bool
  private var machines: [Machine] = []
  /// The stores that a copy or a backup replaced. What they alone hold is no loss of the sync's, so they join at the end.
  private var setAside: [LibraryStore] = []
  private var backup: String?
  private var ledger = SyncLedger()
  private var sight = SightLedger()
  private var faults: [String] = []

  init(seed: UInt64) throws {
    random = SeededGenerator(seed: seed)
    root = "\(Files.isWritable("/dev/shm") ? "/dev/shm" : "/tmp")/blossom-simulation-\(UUID().uuidString)"
    areClocksTrue = Bool.random(using: &random)
    for name in ["a", "b", "c", "d", "e"].prefix(Int.random(in: 3...5, using: &random)) {
      let error = areClocksTrue ? 0 : random.pick([-Self.year, 0, Self.year])
      machines.append(Machine(name, in: root) { [time] in time.withLock { $0 } + error })
      try Files.makeFolder("\(root)/\(name)")
    }
  }

  deinit { try? FileManager.default.removeItem(atPath: root) }

  /// Returns what went wrong.
  func run() async throws -> [String] {
    try await RecordID.$generator.withValue(Locked(SeededGenerator(seed: random.next()))) {
      for _ in 0..<Int.random(in: 10...40, using: &random) {
        time.withLock { $0 += 60 }
        try await step()
      }
      try await settle()
    }
    return faults
  }

  private func step() async throws {
    let pair = machines.shuffled(using: &random)
    let (one, other) = (pair[0], pair[1])
    switch Int.random(in: 0..<100, using: &random) {
    case 0..<60:
      let seed = random.next()
      try await change(one) { store in
        var user = SimulatedUser(store: store, random: SeededGenerator(seed: seed))
        return try user.act()
      }
    case 60..<72: try await connect(one.library, to: other.library, "\(one.name) with \(other.name)")
    case 72..<80: try await cut(one, from: other)
    case 80..<93:
      try await syncFolder(of: other)
      try carry(from: other, to: one, isReliable: false)
      try await syncFolder(of: one)
    case 93..<95: try await replace(one, with: save(other, recordsOnly: false))
    case 95..<97: backup = try await save(one, recordsOnly: Bool.random(using: &random))
    default:
      guard let backup else { return }
      if Bool.random(using: &random) {
        try await replace(one, with: backup)
      } else {
        try await restore(backup, in: one)
      }
    }
  }

  private func change(_ machine: Machine, _ body: @Sendable (Store) throws -> String) async throws {
    let before = try await machine.library.timedRecords()
    let words = try await machine.library.use { file in
      do { return try file.write(.otherChange, body) } catch let refusal as Refusal { return refusal.description }
    }
    log.append("\(machine.name): \(words)")
    let after = try await machine.library.timedRecords()
    ledger.note(from: before, to: after)
    sight.note(in: Self.name(of: machine.library), from: before, to: after)
    faults += Self.orphans(among: after).subtracting(Self.orphans(among: before)).map { "\($0) has lost its title" }
  }

  private static func orphans(among records: [TimedRecord]) -> Set<RecordID> {
    let deleted = Set(records.filter { $0.table.holdsRecords && $0.isDeleted }.map(\.address.id))
    let orphans = records.filter { record in
      let holders = [record.address.title, RecordID(stored: record["list"])].compactMap(\.self)
      return !record.isDeleted && record.table != LostNote.table && holders.contains(where: deleted.contains)
    }
    return Set(orphans.map(\.address.id))
  }

  /// Every library lives as long as the simulation, so no two have one address.
  private static func name(of library: LibraryStore) -> String { "\(ObjectIdentifier(library))" }

  private func noteMeeting(of library: LibraryStore, and other: String) async throws {
    sight.pass(from: other, to: Self.name(of: library))
    sight.pass(from: Self.name(of: library), to: other)
    sight.noteSync(of: Self.name(of: library), leaving: try await library.timedRecords())
  }

  private func noteMeeting(of one: LibraryStore, and other: LibraryStore) async throws {
    try await noteMeeting(of: one, and: Self.name(of: other))
    try await noteMeeting(of: other, and: Self.name(of: one))
  }

  private func connect(_ one: LibraryStore, to other: LibraryStore, _ words: String) async throws {
    let report = try await HostSync(library: one, channel: Wire(to: other), host: "far").run(.agreeing)
    try await noteMeeting(of: one, and: other)
    log.append("sync \(words): in \(report.came); out \(report.went)")
    if try await one.timedRecords() != other.timedRecords() { faults.append("unequal after step \(log.count)") }
  }

  private func cut(_ one: Machine, from other: Machine) async throws {
    let limit = Int.random(in: 0...random.pick([300, 1500, 3000]), using: &random)
    log.append("sync \(one.name) with \(other.name), cut after \(limit) bytes")
    do {
      _ = try await HostSync(library: one.library, channel: Wire(to: other.library, cutAfter: limit), host: "far")
        .run(.agreeing)
    } catch {
      switch error.reason {
      case .cut, .noGreeting: break
      default: faults.append("a cut gave: \(error)")
      }
    }
    try await noteMeeting(of: one.library, and: other.library)
  }

  /// Returns whether it wrote a file.
  @discardableResult
  private func syncFolder(of machine: Machine) async throws -> Bool {
    let before = machine.ownFiles
    let report = try await FolderSync(library: machine.library, folder: machine.folder).run(.agreeing)
    try await noteMeeting(of: machine.library, and: machine.folder)
    log.append("folder \(machine.name): in \(report.came); out \(report.went)")
    return machine.ownFiles != before
  }

  /// As a copying tool would, and perhaps only some of the files, or part of one.
  private func carry(from source: Machine, to target: Machine, isReliable: Bool) throws {
    let files = source.ownFiles
    let there = source.files(in: target.folder)
    for gone in there where !files.contains(gone) { try Files.removeFile("\(target.folder)/\(gone.name)") }
    for file in files where Files.facts(of: "\(target.folder)/\(file.name)")?.size != file.size {
      let luck = isReliable ? 9 : Int.random(in: 0..<6, using: &random)
      guard luck > 0 else { continue }
      let size = luck == 1 ? Int.random(in: 0..<file.size, using: &random) : file.size
      let bytes = try Files.read("\(source.folder)/\(file.name)", limit: file.size)
      try Files.replace("\(target.folder)/\(file.name)", with: Bytes(bytes.prefix(size)))
    }
    sight.pass(from: source.folder, to: target.folder)
    log.append("carried \(source.name) to \(target.name)")
  }

  private func save(_ machine: Machine, recordsOnly: Bool) async throws -> String {
    let path = "\(root)/saved-\(log.count)"
    sight.pass(from: Self.name(of: machine.library), to: path)
    log.append("saved \(machine.name) as \(log.count)")
    try await machine.library.use { file in
      guard let database = try file.read(\.database) else { return }
      try database.run("VACUUM INTO ?", path)
      guard recordsOnly else { return }
      try Database(path: path).execute(DerivedTables.all.map { "DELETE FROM \($0);" }.joined())
    }
    return path
  }

  private func replace(_ machine: Machine, with file: String) async throws {
    log.append("replaced \(machine.name) with \(file.split(separator: "-").last ?? "")")
    _ = try await machine.library.count()
    setAside.append(machine.library)
    try Files.replace(machine.path, with: Files.read(file, limit: 1 << 24))
    machine.library = LibraryStore(StoreLocation(path: machine.path, isRehearsal: true), now: machine.now)
    sight.pass(from: file, to: Self.name(of: machine.library))
  }

  private func restore(_ file: String, in machine: Machine) async throws {
    try await change(machine) { store in
      let recorder = ChangeRecorder(store)
      try recorder.takeRecords(from: Store(Database(path: file, immutable: true), now: store.now))
      return try recorder.finish("Restored the backup").summary
    }
  }

  /// Lets all meet, by one of the two ways, until nothing more moves.
  private func settle() async throws {
    let hub = machines[0]
    for library in setAside { try await connect(library, to: hub.library, "a replaced store") }
    let usesFolder = Int.random(in: 0..<3, using: &random) == 0
    var isQuiet = false
    for _ in 0..<8 where !isQuiet {
      isQuiet = true
      for machine in machines {
        if usesFolder {
          for other in machines where other !== machine { try carry(from: other, to: machine, isReliable: true) }
          if try await syncFolder(of: machine) { isQuiet = false }
        } else if machine !== hub {
          let before = try await hub.library.answer(ClockQuery())
          _ = try await HostSync(library: machine.library, channel: Wire(to: hub.library), host: "far").run(.agreeing)
          try await noteMeeting(of: machine.library, and: hub.library)
          if try await hub.library.answer(ClockQuery()) != before { isQuiet = false }
        }
      }
    }
    if !isQuiet { faults.append("the libraries never came to rest") }
    let records = try await hub.library.timedRecords()
    let shown = try await Self.shown(in: hub.library)
    for machine in machines.dropFirst() {
      if try await machine.library.timedRecords() != records { faults.append("\(machine.name) has other records") }
      let own = try await Self.shown(in: machine.library)
      if own != shown { faults.append("\(machine.name) shows \(own), and a shows \(shown)") }
    }
    faults += ledger.faults(in: records, areClocksTrue: areClocksTrue) + sight.faults(in: records)
  }

  /// What is derived from the records alone, without what services said.
  private static func shown(in library: LibraryStore) async throws -> [String] {
    // A show that was matched to a film before any service had described it is whichever of the two a library knows.
    let progress = "iif(ids LIKE '%:tv:%' AND ids LIKE '%:movie:%', NULL, progress)"
    let queries = [
      "SELECT json_array(lead, added, \(progress), watched_on, rating, viewings) FROM listing ORDER BY 1",
      "SELECT json_array(lead, list, place) FROM members ORDER BY 1",
      "SELECT json_array(id, title, lead) FROM title_ids ORDER BY 1",
    ]
    return try await library.read { store in try queries.flatMap { try store.database.all($0) { $0.text(0) } } } ?? []
  }
}
