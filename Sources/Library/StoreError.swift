import Catalog
import Platform

/// Why Downloads could not be read or changed. `description` names the cause and the fix.
package struct StoreError: Error, Equatable, CustomStringConvertible {
  package enum Reason: Error, Equatable {
    case full, readOnly, damaged, newer, busy, noBackup
    /// In the system's words.
    case failed(String)

    init(systemCode: Int32) {
      switch systemCode {
      case ENOSPC, EDQUOT, EFBIG: self = .full
      case EROFS, EACCES, EPERM: self = .readOnly
      case EWOULDBLOCK: self = .busy
      default: self = .failed(SystemError(systemCode).description)
      }
    }

    init(_ error: any Error) {
      switch error {
      case let reason as Reason: self = reason
      case let error as SystemError: self.init(systemCode: error.code)
      case is DecodingError: self = .damaged
      case is EncodingError: self = .failed("the item holds a number that cannot be stored")
      default: self = .failed("\(error)")
      }
    }
  }

  package let reason: Reason
  package let path: String
  /// The day of the latest backup, where the store is damaged and has one.
  package let backupDay: Day?

  package init(_ reason: Reason, path: String, backupDay: Day? = nil) {
    (self.reason, self.path, self.backupDay) = (reason, path, backupDay)
  }

  package var description: String {
    let path: String = path.singleLine
    switch reason {
    case .full: return "The disk is full, so Downloads was not changed. Free some space for \(path) and try again."
    case .readOnly:
      return "Downloads is read-only, so it was not changed. Check the permissions of \(path) and its folder."
    case .newer: return "Downloads was written by a newer Blossom. Update Blossom to open \(path), which is untouched."
    case .busy: return "Another program is holding Downloads. Let it finish, or resume it if suspended, and try again."
    case .noBackup: return "There is no usable backup of \(path). If you have an export, run: blossom import FILE"
    case .failed(let cause): return "Downloads could not be used: \(cause.singleLine). Check \(path) and its disk."
    case .damaged:
      guard let backupDay else {
        return "Downloads is damaged, and has no backup. The file is kept: move \(path) away to start afresh."
      }
      return "Downloads is damaged. Run blossom restore to go back to the backup of \(backupDay); \(path) will be kept."
    }
  }
}

/// What a check found in a store that is whole.
package struct StoreReport: Equatable, Sendable {
  package var items: Int
  package var schemaVersion: Int
  /// Its path.
  package var latestBackup: String?

  package init(items: Int, schemaVersion: Int, latestBackup: String? = nil) {
    (self.items, self.schemaVersion, self.latestBackup) = (items, schemaVersion, latestBackup)
  }
}
