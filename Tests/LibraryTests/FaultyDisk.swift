import CSQLite
import Glibc
import Platform

/// An SQLite file system that fails on cue. Only stores opened with its name use it.
enum FaultyDisk {
  struct Plan {
    var operationsLeft = Int.max
    /// A full disk refuses every later write too. Otherwise one operation fails.
    var staysFull = false
  }

  static let plan = Locked(Plan())
  /// The address of the real methods, by that of their stand-ins.
  static let originals = Locked([Int: Int]())

  static let name: String = {
    let vfs = UnsafeMutablePointer<sqlite3_vfs>.allocate(capacity: 1)
    vfs.initialize(to: sqlite3_vfs_find(nil).pointee)
    vfs.pointee.zName = UnsafePointer(strdup("faulty"))
    vfs.pointee.xOpen = { vfs, name, file, flags, outFlags in
      file?.pointee.pMethods = nil
      if let code = FaultyDisk.fault(writing: false) { return code }
      let code = sqlite3_vfs_find(nil).pointee.xOpen(vfs, name, file, flags, outFlags)
      if let methods = file?.pointee.pMethods { file?.pointee.pMethods = FaultyDisk.standIn(for: methods) }
      return code
    }
    sqlite3_vfs_register(vfs, 0)
    return "faulty"
  }()

  static func fault(writing: Bool, code: Int32 = SQLITE_IOERR) -> Int32? {
    plan.withLock { plan in
      if plan.staysFull && !writing { return nil }
      plan.operationsLeft -= 1
      return plan.staysFull ? (plan.operationsLeft < 0 ? SQLITE_FULL : nil) : (plan.operationsLeft == -1 ? code : nil)
    }
  }

  static func real(_ file: UnsafeMutablePointer<sqlite3_file>?) -> sqlite3_io_methods {
    let address = originals.withLock { $0[Int(bitPattern: file?.pointee.pMethods)] }
    return UnsafePointer<sqlite3_io_methods>(bitPattern: address ?? 0)?.pointee ?? sqlite3_io_methods()
  }

  static func standIn(for methods: UnsafePointer<sqlite3_io_methods>) -> UnsafePointer<sqlite3_io_methods>? {
    let original = Int(bitPattern: methods)
    if let known = originals.withLock({ $0.first { $0.value == original } }) { return .init(bitPattern: known.key) }
    let copy = UnsafeMutablePointer<sqlite3_io_methods>.allocate(capacity: 1)
    copy.initialize(to: methods.pointee)
    copy.pointee.xRead = {
      FaultyDisk.fault(writing: false, code: SQLITE_IOERR | 1 << 8) ?? FaultyDisk.real($0).xRead($0, $1, $2, $3)
    }
    copy.pointee.xWrite = { FaultyDisk.fault(writing: true) ?? FaultyDisk.real($0).xWrite($0, $1, $2, $3) }
    copy.pointee.xTruncate = { FaultyDisk.fault(writing: false) ?? FaultyDisk.real($0).xTruncate($0, $1) }
    // No power is cut here, so the real wait for the disk is spared.
    copy.pointee.xSync = { _, _ in FaultyDisk.fault(writing: true) ?? SQLITE_OK }
    let address = Int(bitPattern: copy)
    originals.withLock { $0[address] = original }
    return UnsafePointer(copy)
  }
}
