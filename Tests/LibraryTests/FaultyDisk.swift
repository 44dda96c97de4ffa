import CSQLite
import Glibc
import Platform

@testable import Library

/// An SQLite file system that fails on cue. Only stores opened with its name use it, so each test can have its own.
final class FaultyDisk: Sendable {
  enum Fault: CaseIterable {
    /// One operation of any sort fails.
    case once
    /// One write is refused, and so is every later one.
    case full
  }

  private struct Plan {
    var fault = Fault.once
    var operationsLeft = Int.max
  }

  /// By the address of the file system, and of each file that it opened. SQLite's callbacks can capture nothing.
  private static let disks = Locked([Int: FaultyDisk]())
  /// The address of the real methods, by that of their stand-ins.
  private static let originals = Locked([Int: Int]())

  let name = "faulty-\(UUID().uuidString)"
  private let plan = Locked(Plan())

  /// It is never removed, since a store may close after its test has ended.
  init() throws {
    // `Database` configures SQLite, which must be done before any other thread's call starts it up.
    _ = try Database(path: "")
    let vfs = UnsafeMutablePointer<sqlite3_vfs>.allocate(capacity: 1)
    vfs.initialize(to: sqlite3_vfs_find(nil).pointee)
    vfs.pointee.zName = UnsafePointer(strdup(name))
    vfs.pointee.xOpen = { FaultyDisk.open(in: $0, name: $1, file: $2, flags: $3, outFlags: $4) }
    Self.disks.withLock { $0[Int(bitPattern: vfs)] = self }
    sqlite3_vfs_register(vfs, 0)
  }

  func fail(_ fault: Fault, after operations: Int) {
    plan.withLock { $0 = Plan(fault: fault, operationsLeft: operations) }
  }

  /// Makes it work from now on. False if the fault never came, because there were too few operations.
  @discardableResult
  func repair() -> Bool {
    plan.withLock { plan in
      defer { plan = Plan() }
      return plan.operationsLeft < 0
    }
  }

  /// Counts one operation, and gives the code that it fails with, if it does.
  private static func failure(at address: UnsafeRawPointer?, writing: Bool, code: Int32 = SQLITE_IOERR) -> Int32? {
    disks.withLock { $0[Int(bitPattern: address)] }?.plan.withLock { plan in
      if plan.fault == .full && !writing { return nil }
      plan.operationsLeft -= 1
      switch plan.fault {
      case .once: return plan.operationsLeft == -1 ? code : nil
      case .full: return plan.operationsLeft < 0 ? SQLITE_FULL : nil
      }
    }
  }

  private static func open(
    in vfs: UnsafeMutablePointer<sqlite3_vfs>?, name: UnsafePointer<CChar>?, file: UnsafeMutablePointer<sqlite3_file>?,
    flags: Int32, outFlags: UnsafeMutablePointer<Int32>?
  ) -> Int32 {
    file?.pointee.pMethods = nil
    if let code = failure(at: vfs, writing: false) { return code }
    disks.withLock { $0[Int(bitPattern: file)] = $0[Int(bitPattern: vfs)] }
    let code = sqlite3_vfs_find(nil).pointee.xOpen(vfs, name, file, flags, outFlags)
    if let methods = file?.pointee.pMethods { file?.pointee.pMethods = standIn(for: methods) }
    return code
  }

  private static func real(_ file: UnsafeMutablePointer<sqlite3_file>?) -> sqlite3_io_methods {
    let address = originals.withLock { $0[Int(bitPattern: file?.pointee.pMethods)] }
    return UnsafePointer<sqlite3_io_methods>(bitPattern: address ?? 0)?.pointee ?? sqlite3_io_methods()
  }

  private static func standIn(for methods: UnsafePointer<sqlite3_io_methods>) -> UnsafePointer<sqlite3_io_methods>? {
    let original = Int(bitPattern: methods)
    if let known = originals.withLock({ $0.first { $0.value == original } }) { return .init(bitPattern: known.key) }
    let copy = UnsafeMutablePointer<sqlite3_io_methods>.allocate(capacity: 1)
    copy.initialize(to: methods.pointee)
    copy.pointee.xRead = {
      FaultyDisk.failure(at: $0, writing: false, code: SQLITE_IOERR | 1 << 8)
        ?? FaultyDisk.real($0).xRead($0, $1, $2, $3)
    }
    copy.pointee.xWrite = { FaultyDisk.failure(at: $0, writing: true) ?? FaultyDisk.real($0).xWrite($0, $1, $2, $3) }
    copy.pointee.xTruncate = { FaultyDisk.failure(at: $0, writing: false) ?? FaultyDisk.real($0).xTruncate($0, $1) }
    // No power is cut here, so the real wait for the disk is spared.
    copy.pointee.xSync = { file, _ in FaultyDisk.failure(at: file, writing: true) ?? SQLITE_OK }
    let address = Int(bitPattern: copy)
    originals.withLock { $0[address] = original }
    return UnsafePointer(copy)
  }
}
