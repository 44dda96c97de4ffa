import Library
import Platform

extension LibraryStore {
  /// Writes an export as a new file, which never holds only a part. Returns notes for the user.
  package func export(as format: ExportFormat, to path: String) async throws -> [String] {
    let contents = Locked<Bytes>([])
    let notes: [String] = try await export(as: format) { (bytes: Bytes) in contents.withLock { $0 += bytes } }
    // Taking the name first is what keeps it from replacing a file.
    try Files.makeNewFile(path)
    do { try Files.publish(contents.withLock { $0 }, as: path) } catch {
      // The first failure is the one to tell of.
      try? Files.removeFile(path)
      throw error
    }
    return notes
  }
}
