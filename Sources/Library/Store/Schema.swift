import Catalog

/// The store's tables, as the steps that lead to them. A file's `user_version` is the number of steps it has taken.
struct Schema: Sendable {
  /// A released step never changes: add another, with a fixture of the version before it.
  static let current: Schema = Schema(steps: [version1])

  /// "Blsm", which tells this file from another program's.
  static let applicationID: Int = 0x426C_736D

  let steps: [String]

  var version: Int { steps.count }

  /// Throws unless the file is one that this Blossom can open.
  func version(of database: Database) throws -> Int {
    guard try database.integer("PRAGMA application_id") == Self.applicationID,
      let found = try database.integer("PRAGMA user_version"), found > 0
    else { throw StoreError.Reason.damaged }
    guard found <= version else { throw StoreError.Reason.newer }
    return found
  }

  /// Takes all the remaining steps or none.
  func migrate(_ database: Database) throws {
    try database.transaction(writing: true) {
      // Another process may have got here first.
      let found: Int = try database.integer("PRAGMA user_version") ?? 0
      guard found < version else { return }
      for step in steps.dropFirst(max(0, found)) { try database.execute(step) }
      try database.execute("PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(version)")
    }
  }

  // Each order's index holds every column that a filter reads, so a listing never visits the table.
  private static let version1: String = """
    CREATE TABLE entries (
      key INTEGER PRIMARY KEY,
      added INTEGER NOT NULL,
      watched INTEGER NOT NULL,
      watched_on TEXT,
      rating INTEGER,
      watch_again INTEGER NOT NULL
    );
    CREATE TABLE aliases (
      id TEXT PRIMARY KEY,
      key INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE
    ) WITHOUT ROWID;
    CREATE INDEX aliases_by_key ON aliases (key);
    CREATE TABLE items (
      key INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
      kind TEXT NOT NULL,
      sort_name TEXT NOT NULL,
      other_names TEXT NOT NULL,
      year INTEGER,
      added INTEGER NOT NULL,
      score REAL,
      progress INTEGER NOT NULL,
      coming TEXT,
      unmatched INTEGER NOT NULL,
      due INTEGER NOT NULL,
      failures INTEGER NOT NULL DEFAULT 0,
      item TEXT NOT NULL
    );
    CREATE INDEX items_by_name ON items (sort_name, year, key, kind, progress, other_names);
    CREATE INDEX items_by_added ON items (added, key, sort_name, kind, progress, other_names);
    CREATE INDEX items_by_year ON items (year DESC, sort_name, key, kind, progress, other_names);
    CREATE INDEX items_by_rating ON items (score DESC, sort_name, key, kind, progress, other_names);
    CREATE INDEX items_by_progress ON items (progress, kind);
    CREATE INDEX items_by_coming ON items (coming, sort_name) WHERE coming IS NOT NULL;
    CREATE INDEX items_by_due ON items (due, unmatched);
    CREATE TABLE details (
      key INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
      fetched INTEGER NOT NULL,
      coming TEXT,
      episode TEXT,
      detail TEXT NOT NULL
    );
    CREATE TABLE streams (
      service TEXT NOT NULL,
      key INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
      PRIMARY KEY (service, key)
    ) WITHOUT ROWID;
    CREATE INDEX streams_by_key ON streams (key);
    CREATE TABLE pictures (
      key INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
      template TEXT NOT NULL,
      fetched INTEGER NOT NULL,
      bytes BLOB NOT NULL,
      PRIMARY KEY (key, template)
    );
    CREATE INDEX pictures_by_template ON pictures (template);
    """
}
