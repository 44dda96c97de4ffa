import Platform

@testable import Catalog
@testable import Library

/// A laptop and a server, with clocks that agree until a test moves one.
struct TwoLibraries {
  enum Way: CaseIterable { case connection, folder }

  let laptop = TestLibrary()
  let server = TestLibrary()
  var way = Way.connection

  var folder: String { laptop.folder + "/shared" }

  init(_ way: Way = .connection) throws {
    self.way = way
    try Files.makeFolder(folder)
  }

  /// Makes a change a minute after the last.
  @discardableResult
  func make(_ change: Change, on library: TestLibrary) async throws -> Receipt {
    for each in [laptop, server] { each.advance(days: 1 / 1440) }
    return try await library.store.apply(change)
  }

  /// Returns what the laptop saw.
  @discardableResult
  func sync(_ options: SyncOptions = SyncOptions()) async throws -> SyncReport {
    guard way == .folder else { return try await connect(Wire(to: server.store), options) }
    try await syncFolder(of: server, options)
    let report = try await syncFolder(of: laptop, options)
    try await syncFolder(of: server, options)
    try await syncFolder(of: laptop, options)
    return report
  }

  @discardableResult
  func connect(_ wire: Wire, _ options: SyncOptions = SyncOptions()) async throws(SyncError) -> SyncReport {
    try await HostSync(library: laptop.store, channel: wire, host: "server").run(options)
  }

  @discardableResult
  func syncFolder(of library: TestLibrary, _ options: SyncOptions = SyncOptions()) async throws(SyncError) -> SyncReport
  {
    try await FolderSync(library: library.store, folder: folder).run(options)
  }

  /// All that someone who can read the folder can see.
  func wordsInFolder() throws -> String {
    var text = Bytes()
    for name in Files.names(in: folder) {
      try Gzip(.unpacking).feed(Files.read("\(folder)/\(name)", limit: .max), isLast: true) { text += $0 }
    }
    return String(decoding: text, as: UTF8.self)
  }

  /// What both libraries answer. Nil if they differ.
  func both<Value: Equatable>(_ ask: (TestLibrary) async throws -> Value) async throws -> Value? {
    let answer = try await ask(laptop)
    return try await ask(server) == answer ? answer : nil
  }
}

extension TestLibrary {
  func notes() async throws -> [String] {
    try await store.answer(DiaryQuery()).lines.flatMap(\.viewings).compactMap(\.details.note)
  }

  /// The step that undoes the latest change of all, which plain undo passes over if it is a sync.
  func undoingLatest() async throws -> Change {
    .history(HistoryStep(.undo, number: try await store.answer(ChangesQuery()).first?.number))
  }

  func lostNotes() async throws -> [String] { try await store.answer(LostNotesQuery()).map(\.note) }

  /// Gives the only viewing another note.
  func editing(note: String) async throws -> Change {
    let line = try await store.answer(DiaryQuery()).lines[0]
    var details = line.viewings[0].details
    details.note = note
    return .editViewings(line.saved.item, [line.viewings[0].key], from: line.viewings[0].details, to: details)
  }
}

func syncFailure(_ body: () async throws -> Void) async -> String {
  do { try await body() } catch { return "\(error)" }
  return "It did not fail."
}

func manyFilms(_ count: Int) -> [Item] { (1...count).map { item("tmdb:movie:\(100 + $0)", "Film \($0)", 2000) } }
