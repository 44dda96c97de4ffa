import CArchive
import Catalog
import Platform

/// Reads files out of a ZIP in memory, through libarchive. Nothing is written to disk.
enum ZipArchive {
  struct Member {
    let path: String
    let contents: Bytes
  }

  static func recognises(_ bytes: Bytes) -> Bool {
    bytes.starts(with: [0x50, 0x4B, 3, 4]) || bytes.starts(with: [0x50, 0x4B, 5, 6])
  }

  /// `sizeLimit` holds for the wanted files together, as they really unzip and not as they claim.
  static func members(of bytes: Bytes, sizeLimit: Int, where isWanted: (String) -> Bool) throws(ImportError) -> [Member]
  {
    guard late_archive() != nil else { throw .brokenArchive("libarchive is missing (apt install libarchive13)") }
    guard let archive = late_archive_read_new() else { throw .brokenArchive("out of memory") }
    let copy: UnsafeMutableBufferPointer<UInt8> = .allocate(capacity: bytes.count)
    _ = copy.initialize(from: bytes)
    defer {
      late_archive_read_free(archive)
      copy.deallocate()
    }
    // Going by the directory at the end, it passes over unwanted files without unzipping them, and notices a cut.
    late_archive_read_support_format_zip_seekable(archive)
    guard late_archive_read_open_memory(archive, copy.baseAddress, copy.count) == ARCHIVE_OK else {
      throw .brokenArchive("it is cut short or damaged")
    }
    var members: [Member] = []
    var room: Int = sizeLimit
    var entry: OpaquePointer?
    while case let status = late_archive_read_next_header(archive, &entry), status != ARCHIVE_EOF {
      guard status >= ARCHIVE_WARN else { throw failure(of: archive) }
      guard let name = late_archive_entry_pathname(entry), case let path = String(cString: name), isWanted(path) else {
        continue
      }
      let contents: Bytes = try contents(of: archive, limit: room)
      room -= contents.count
      members.append(Member(path: path, contents: contents))
    }
    return members
  }

  private static func contents(of archive: OpaquePointer, limit: Int) throws(ImportError) -> Bytes {
    var contents: Bytes = []
    var chunk = Bytes(repeating: 0, count: 65_536)
    while case let count = late_archive_read_data(archive, &chunk, chunk.count), count != 0 {
      guard count > 0 else { throw failure(of: archive) }
      guard contents.count + count <= limit else { throw .tooLarge }
      contents += chunk[..<count]
    }
    return contents
  }

  private static func failure(of archive: OpaquePointer) -> ImportError {
    .brokenArchive(late_archive_error_string(archive).map { String(cString: $0) } ?? "it is damaged")
  }
}
