import Platform
import Testing

@testable import Catalog
@testable import Library

/// Fails each disk operation of some work in turn, each time on a fresh copy of one library.
struct DiskSweep {
  /// Is given the library, and its store as opened on the faulty disk.
  typealias Work = @Sendable (TestLibrary, LibraryStore) async throws -> Void

  /// What one fault left behind.
  struct Attempt {
    let library: TestLibrary
    /// What the work threw.
    let failure: (any Error)?
    let place: Comment
  }

  let original: TestLibrary
  let work: Work

  /// Reads a copy on which the work was done with no fault.
  func faultless<Value>(_ read: (TestLibrary) async throws -> Value) async throws -> Value {
    let library = try await original.copy()
    // Its folder goes when it does.
    defer { withExtendedLifetime(library) {} }
    try await run(on: library)
    return try await read(library)
  }

  /// Does the work on a sound disk.
  func run(on library: TestLibrary) async throws { try await run(on: library, through: library.store) }

  /// Also expects that the store and its backups pass SQLite's own check, and that some fault was reported.
  func forEachFault(_ fault: FaultyDisk.Fault, check: (Attempt) async throws -> Void) async throws {
    let disk = try FaultyDisk()
    var failures = 0
    for operations in 0... {
      let library = try await original.copy()
      var failure: (any Error)?
      disk.fail(fault, after: operations)
      do { try await run(on: library, through: library.reopened(vfs: disk.name)) } catch { failure = error }
      guard disk.repair() else { break }
      if failure != nil { failures += 1 }
      let place: Comment = "operation \(operations), which gave \(failure.map { "\($0)" } ?? "no error")"
      try await check(Attempt(library: library, failure: failure, place: place))
      _ = try await library.store.check()
      for backup in library.backups.dropLast(original.backups.count) {
        try Database(path: backup.path, immutable: true).checkIntegrity()
      }
    }
    #expect(failures > 0)
  }

  /// For work that is one transaction. If its last step fails it may be there all the same, but never in part.
  func expectAllOrNothing(_ fault: FaultyDisk.Fault) async throws {
    let before = try await original.recordsAndHistory()
    let after = try await faultless { try await $0.recordsAndHistory() }
    try #require(before != after)
    try await forEachFault(fault) { attempt in
      let found = try await attempt.library.recordsAndHistory()
      let isWhole = found == after || found == before && attempt.failure != nil
      try #require(isWhole, "\(attempt.place): \(found.difference(from: after).map(\.self))")
      guard let failure = attempt.failure else { return }
      try #require("\(failure)".contains(fault == .full ? "disk is full" : "could not be used"), attempt.place)
    }
  }

  /// New records get the same ids each time, so that the results can be compared exactly.
  private func run(on library: TestLibrary, through store: LibraryStore) async throws {
    try await RecordID.$generator.withValue(Locked(SeededGenerator(seed: 1))) { try await work(library, store) }
  }
}

extension TestLibrary {
  /// With the backups, every other file in the folder, and the time.
  func copy() async throws -> TestLibrary {
    try await store.use { $0.close() }
    let copy = TestLibrary()
    copy.clock.withLock { $0 = now }
    try FileManager.default.copyItem(atPath: folder, toPath: copy.folder)
    return copy
  }

  func recordsAndHistory() async throws -> [String] {
    let sql =
      "SELECT format('%s|%d|%d', summary, undone, (SELECT count(*) FROM inverses WHERE change = key)) FROM changes"
    let history = try await store.read { try $0.database.all(sql) { $0.text(0) } }
    // Each copy of a store is another machine.
    let records = try await store.snapshot().map { $0.replacing(/hand [0-9a-f]+/, with: "hand") }
    return records + (history ?? [])
  }
}
