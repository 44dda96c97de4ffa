import Catalog
import Platform

/// The copies that Blossom makes of videos on other machines.
extension LibraryStore {
  /// In the order in which they were asked for.
  package func keptCopies() async throws(StoreError) -> [KeptCopy] {
    try await use { file in try file.shelf.read { try $0.keptCopies(where: "1") } ?? [] }
  }

  /// The copy will be of the title and episodes that its source is now. A source has only one.
  package func addCopy(of source: Video, holding episodes: [EpisodeReference], at path: String, named name: String)
    async throws(StoreError)
  {
    try await writeShelf(.files) { shelf, store in
      let usual: String? = try store.shelvedTitle(of: source, on: shelf)?.inUsualOrder(episodes).nonEmpty
      try shelf.database.run(
        """
        INSERT OR IGNORE INTO copies (source, path, name, title, episodes)
        SELECT key, ?, ?, title, ? FROM videos WHERE key = ? AND title NOT NULL
        """, path, name, usual, source.key)
    }
  }

  package func noteStart(of copy: KeptCopy, from version: FileVersion) async throws(StoreError) {
    try await writeCopies {
      try $0.run(
        "UPDATE copies SET source_size = ?, source_stamp = ? WHERE key = ?", version.size, version.stamp, copy.key)
    }
  }

  package func move(_ copy: KeptCopy, to path: String) async throws(StoreError) {
    try await writeCopies { try $0.run("UPDATE copies SET path = ? WHERE key = ?", path, copy.key) }
  }

  /// Returns whether that is another trouble than the last.
  package func note(trouble: String, of copy: KeptCopy) async throws(StoreError) -> Bool {
    try await use { file in
      try file.shelf.write(.playing(announced: false)) { shelf in
        let isKnown: Bool = try shelf.database.hasRow(
          "SELECT 1 FROM copies WHERE key = ? AND trouble = ?", copy.key, trouble)
        try shelf.database.run("UPDATE copies SET trouble = ? WHERE key = ?", trouble, copy.key)
        return !isKnown
      }
    }
  }

  package func noteEnd(of copy: KeptCopy, as file: FileFacts) async throws(StoreError) {
    let device = Int(truncatingIfNeeded: file.identity.device)
    try await writeCopies {
      try $0.run("UPDATE copies SET modified = ?, device = ? WHERE key = ?", file.modified, device, copy.key)
    }
  }

  package func forget(_ copy: KeptCopy) async throws(StoreError) {
    try await writeCopies { try $0.run("DELETE FROM copies WHERE key = ?", copy.key) }
  }

  private func writeCopies(_ body: @Sendable (Database) throws -> Void) async throws(StoreError) {
    try await use { file in try file.shelf.write(.files) { try body($0.database) } }
  }
}
