import Catalog
import Platform

/// Why the library could not be read or changed. `description` names the cause and the fix.
package struct StoreError: Error, Equatable, CustomStringConvertible {
  package enum Reason: Error, Equatable {
    case full, readOnly, damaged, newer, busy, noBackup
    /// It is not there, though its backups show that it once was.
    case missing
    /// This symbolic link, which is the store or a folder above it, leads nowhere.
    case danglingLink(String)
    /// The file that was to be restored cannot be, for this reason.
    case badBackup(path: String, cause: String)
    /// The fault is the shelf's, at this path, and not the store's.
    indirect case shelf(path: String, Reason)
    /// In the system's words.
    case failed(String)

    init(_ error: any Error) {
      switch error {
      case let reason as Reason: self = reason
      case let error as SystemError where error.isOutOfSpace: self = .full
      case let error as SystemError where error.isForbidden: self = .readOnly
      case let error as SystemError where error == .wouldBlock: self = .busy
      case is EncodingError: self = .failed("the item holds a number that cannot be stored")
      default: self = .failed("\(error)")
      }
    }
  }

  package let reason: Reason
  package let path: String
  /// The day of the latest backup, where the store is damaged or missing and has one.
  package var backupDay: Day?

  package var isOfDamagedShelf: Bool {
    if case .shelf(_, .damaged) = reason { true } else { false }
  }

  package var description: String {
    let path: String = path.singleLine
    let backup: String = backupDay.map { "the backup of \($0)" } ?? "the latest backup"
    return switch reason {
    case .full: "The disk is full, so Downloads was not changed. Free some space for \(path) and try again."
    case .readOnly: "Downloads is read-only, so it was not changed. Check the permissions of \(path) and its folder."
    case .newer: "Downloads was written by a newer Blossom. Update Blossom to open \(path), which is untouched."
    case .busy: "Another program is holding Downloads. Let it finish, or resume it if suspended, and try again."
    case .noBackup: "There is no usable backup of \(path). If you have an export, run: blossom import FILE"
    case .badBackup(let file, let cause):
      "\(file.singleLine) can't be restored: \(cause.singleLine). To see the backups: blossom restore --list"
    case .failed(let cause): "Downloads could not be used: \(cause.singleLine). Check \(path) and its disk."
    case .shelf(let file, let cause): Self.words(for: cause, ofShelfAt: file.singleLine)
    case .missing:
      "Downloads is gone. Run blossom restore to go back to \(backup). "
        + "To start afresh instead, move \(Files.folder(of: path))/backups away."
    case .danglingLink(let link):
      "Downloads is out of reach: the link \(link.singleLine) leads nowhere. Mount its disk or mend the link. "
        + "If what it led to is lost, remove the link and run blossom restore."
    case .damaged where backupDay == nil:
      "Downloads is damaged, and has no backup. The file is kept: try blossom restore, or move \(path) away to start "
        + "afresh."
    case .damaged: "Downloads is damaged. Run blossom restore to go back to \(backup); \(path) will be kept."
    }
  }

  private static func words(for cause: Reason, ofShelfAt path: String) -> String {
    switch cause {
    case .full: "The disk is full, so the index of your files was not changed. Free some space for \(path)."
    case .readOnly: "The index of your files is read-only. Check the permissions of \(path) and its folder."
    case .newer: "The index of your files was written by a newer Blossom. Update Blossom to open \(path)."
    case .damaged: "The index of your files is damaged. Run blossom scan to make it anew; \(path) will be kept."
    case .failed(let cause): "The index of your files could not be used: \(cause.singleLine). Check \(path)."
    default: StoreError(reason: cause, path: path).description
    }
  }
}
