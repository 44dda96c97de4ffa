/// Makes store 1. It is released, so it never changes.
enum Migration1 {
  @Sendable static func run(on database: Database) throws { try database.execute(tables) }

  private static let tables: String = """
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
