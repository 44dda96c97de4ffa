import Glibc

/// A failed system call. Compare it with the named errors: `error == .brokenPipe`.
package struct SystemError: Error, Equatable, CustomStringConvertible {
  package static let noSuchFile: SystemError = .init(ENOENT)
  package static let notAFolder: SystemError = .init(ENOTDIR)
  package static let isAFolder: SystemError = .init(EISDIR)
  package static let fileTooLarge: SystemError = .init(EFBIG)
  package static let brokenPipe: SystemError = .init(EPIPE)
  package static let wouldBlock: SystemError = .init(EWOULDBLOCK)
  package static let forbidden: SystemError = .init(EACCES)
  package static let inputOutput: SystemError = .init(EIO)

  package let code: Int32

  /// By default, the error of the call that has just failed.
  package init(_ code: Int32 = errno) { self.code = code }

  package var isOutOfSpace: Bool { [ENOSPC, EDQUOT, EFBIG].contains(code) }

  package var isForbidden: Bool { [EROFS, EACCES, EPERM].contains(code) }

  package var description: String { String(cString: strerror(code)) }
}
