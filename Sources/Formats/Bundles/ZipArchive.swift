import CArchive
import Library
import Platform

/// Reads files out of a ZIP in memory, through libarchive. Nothing is written to disk.
enum ZipArchive {
  static func recognises(_ bytes: Bytes) -> Bool {
    bytes.starts(with: [0x50, 0x4B, 3, 4]) || bytes.starts(with: [0x50, 0x4B, 5, 6])
  }

  /// The size limit holds for the wanted files together, both as they claim to unzip and as they really do.
  static func bundle(in bytes: Bytes) throws(FileError) -> FileBundle {
    guard late_archive() != nil else { throw .noLibarchive }
    let result: Result<FileBundle, FileError> = bytes.withUnsafeBytes { zip in
      Result { () throws(FileError) -> FileBundle in try bundle(in: zip) }
    }
    return try result.get()
  }

  private static func bundle(in zip: UnsafeRawBufferPointer) throws(FileError) -> FileBundle {
    guard let archive = late_archive_read_new() else { throw .brokenArchive("out of memory") }
    defer { late_archive_read_free(archive) }
    // Going by the directory at the end, it passes over unwanted files without unzipping them, and notices a cut.
    late_archive_read_support_format_zip_seekable(archive)
    guard late_archive_read_open_memory(archive, zip.baseAddress, zip.count) == ARCHIVE_OK else {
      throw .brokenArchive("it is cut short or damaged")
    }
    var bundle = FileBundle()
    var room: Int = ImportBatch.sizeLimit
    var count = 0
    var entry: OpaquePointer?
    while case let status = late_archive_read_next_header(archive, &entry), status != ARCHIVE_EOF {
      guard status >= ARCHIVE_WARN else { throw failure(of: archive) }
      count += 1
      guard count <= FileBundle.fileLimit else { throw .tooManyFiles }
      guard let name = late_archive_entry_pathname(entry) else {
        throw .brokenArchive("the name of a file in it can't be read")
      }
      let path = String(cString: name)
      guard bundle.admit(path) else { continue }
      let claimed = Int(clamping: late_archive_entry_size(entry))
      let contents: Bytes = try contents(of: archive, claimedSize: claimed, limit: room)
      room -= contents.count
      bundle.members.append(FileBundle.Member(path: path, contents: contents))
    }
    return bundle
  }

  private static func contents(of archive: OpaquePointer, claimedSize: Int, limit: Int) throws(FileError) -> Bytes {
    guard claimedSize <= limit else { throw .tooLarge }
    var contents: Bytes = []
    contents.reserveCapacity(max(0, claimedSize))
    var chunk = Bytes(repeating: 0, count: 65_536)
    while case let count = late_archive_read_data(archive, &chunk, chunk.count), count != 0 {
      guard count > 0 else { throw failure(of: archive) }
      guard contents.count + count <= limit else { throw .tooLarge }
      contents += chunk[..<count]
    }
    return contents
  }

  private static func failure(of archive: OpaquePointer) -> FileError {
    .brokenArchive(late_archive_error_string(archive).map { String(cString: $0) } ?? "it is damaged")
  }
}
