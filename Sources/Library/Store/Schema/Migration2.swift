import Catalog
import Platform

/// Turns store 1, which had one row for each item, into records.
///
/// The details and pictures stay in their tables, so that a large store needs no second copy of them.
enum Migration2 {
  @Sendable static func run(on database: Database) throws {
    try database.execute(recordTables + settingAside)
    var time = 0
    for key in try database.all("SELECT key FROM old_entries ORDER BY key", read: { $0.integer(0) }) {
      // Older than anything that a clock gives, and in the order of saving.
      time += 1
      try move(key, in: database, at: time)
    }
    try database.run("INSERT INTO clock VALUES (?)", time)
    try database.execute("DROP TABLE old_entries; DROP TABLE items; DROP TABLE aliases")
  }

  /// An item is read leniently, so that a row which this version cannot understand costs at most its own facts.
  private static func move(_ key: Int, in database: Database, at time: Int) throws {
    let stored: Bytes = try database.all("SELECT item FROM items WHERE key = ?", key) { $0.bytes(0) }.first ?? []
    let json: JSON? = try? JSON(parsing: stored)
    let aliases: [String] = try database.all("SELECT id FROM aliases WHERE key = ?", key) { $0.text(0) }
    let written: [String] = json.map { ([$0["id"]] + $0["aliases"].list).compactMap(\.string) } ?? []
    let ids: [TitleID] = (written + aliases).compactMap(TitleID.init(written:)).uniqued { $0 }
    let id: RecordID = try unusedID(for: ids, key: key, in: database)
    try database.run(
      """
      INSERT INTO titles (id, created, changed, kind, name, year, original_name, byline, added, ids, guess,
        is_ambiguous, is_chosen)
      SELECT ?2, ?3, ?3, coalesce(kind, 'movie'), coalesce(?4, sort_name, 'Untitled'), year, ?5, ?6,
        old_entries.added, ?7, '', ?8, 0
      FROM old_entries LEFT JOIN items USING (key) WHERE key = ?1
      """, key, id.number, time, json?["name"].string, json?["originalName"].string, json?["byline"].string,
      ids.stored, json?["isAmbiguous"].flag == true)
    try moveMarks(key, to: id, in: database, at: time)
    try database.run(
      "INSERT OR IGNORE INTO facts (key, id, updated, item) SELECT key, ?2, 0, item FROM items WHERE key = ?1", key,
      ids.first?.key)
  }

  private static func moveMarks(_ key: Int, to title: RecordID, in database: Database, at time: Int) throws {
    let day: Day? = try database.all("SELECT watched_on FROM old_entries WHERE key = ?", key) { Day($0.text(0)) }
      .first?.flatMap(\.self)
    let viewing = RecordID(for: "viewing \(title.number) \(day?.description ?? "") 0")
    try database.run(
      """
      INSERT INTO viewings (title, id, created, changed, day)
      SELECT ?2, ?3, ?4, ?4, ?5 FROM old_entries WHERE key = ?1 AND watched
      """, key, title.number, viewing.number, time, day?.description)
    try database.run(
      """
      INSERT INTO ratings (title, id, created, changed, value)
      SELECT ?2, ?3, ?4, ?4, max(1, min(rating, 10)) FROM old_entries WHERE key = ?1 AND rating IS NOT NULL
      """, key, title.number, Rating(of: title, value: 1).id.number, time)
    try database.run(
      """
      INSERT INTO list_entries (title, id, created, changed, list)
      SELECT ?2, ?3, ?4, ?4, 1 FROM old_entries WHERE key = ?1 AND (NOT watched OR watch_again)
      """, key, title.number, ListEntry(of: title).id.number, time)
  }

  private static func unusedID(for ids: [TitleID], key: Int, in database: Database) throws -> RecordID {
    let id = RecordID(forTitleWith: ids)
    guard try database.integer("SELECT 1 FROM titles WHERE id = ?", id.number) != nil else { return id }
    return RecordID(for: "title of row \(key)")
  }

  private static let header: String = """
    id INTEGER NOT NULL,
      created INTEGER NOT NULL,
      changed INTEGER NOT NULL,
      deleted INTEGER NOT NULL DEFAULT 0
    """

  private static let recordTables: String = """
    CREATE TABLE titles (
      \(header),
      kind TEXT NOT NULL,
      name TEXT NOT NULL,
      year INTEGER,
      original_name TEXT,
      byline TEXT,
      added INTEGER NOT NULL,
      ids TEXT NOT NULL,
      guess TEXT NOT NULL,
      is_ambiguous INTEGER NOT NULL,
      is_chosen INTEGER NOT NULL,
      doubt TEXT,
      status TEXT,
      rewatching_since TEXT,
      numbering TEXT,
      PRIMARY KEY (id)
    );
    CREATE TABLE viewings (
      title INTEGER NOT NULL,
      \(header),
      day TEXT,
      is_day_estimated INTEGER NOT NULL DEFAULT 0,
      season INTEGER,
      episode INTEGER,
      episode_id TEXT,
      rating INTEGER,
      note TEXT,
      seen_through TEXT,
      rewatch TEXT,
      unmarked_on TEXT,
      PRIMARY KEY (title, id)
    ) WITHOUT ROWID;
    CREATE TABLE ratings (
      title INTEGER NOT NULL,
      \(header),
      season INTEGER,
      episode INTEGER,
      value INTEGER NOT NULL,
      PRIMARY KEY (title, id)
    ) WITHOUT ROWID;
    CREATE TABLE lists (
      \(header),
      name TEXT NOT NULL,
      description TEXT,
      PRIMARY KEY (id)
    );
    INSERT INTO lists (id, created, changed, name) VALUES (1, 0, 0, 'Watchlist');
    CREATE TABLE list_entries (
      title INTEGER NOT NULL,
      \(header),
      list INTEGER NOT NULL,
      place INTEGER,
      note TEXT,
      returned_on TEXT,
      PRIMARY KEY (title, id)
    ) WITHOUT ROWID;
    CREATE TABLE dismissals (
      \(header),
      ids TEXT NOT NULL,
      name TEXT NOT NULL,
      year INTEGER,
      PRIMARY KEY (id)
    );
    CREATE TABLE lost_notes (
      title INTEGER NOT NULL,
      \(header),
      note TEXT NOT NULL,
      PRIMARY KEY (title, id)
    ) WITHOUT ROWID;
    CREATE TABLE field_times (
      id INTEGER NOT NULL,
      field TEXT NOT NULL,
      changed INTEGER NOT NULL,
      PRIMARY KEY (id, field)
    ) WITHOUT ROWID;
    CREATE TABLE clock (time INTEGER NOT NULL);
    """

  // Renaming `entries` makes the foreign keys of `details` and `pictures` point at `facts`.
  private static let settingAside: String = """
    CREATE TABLE old_entries (key INTEGER PRIMARY KEY, added, watched, watched_on, rating, watch_again);
    INSERT INTO old_entries SELECT * FROM entries;
    ALTER TABLE entries RENAME TO facts;
    DROP TABLE facts;
    CREATE TABLE facts (
      key INTEGER PRIMARY KEY,
      id TEXT NOT NULL UNIQUE,
      updated INTEGER NOT NULL,
      unused_since INTEGER,
      item TEXT NOT NULL
    );
    ALTER TABLE details ADD COLUMN minutes INTEGER;
    ALTER TABLE details ADD COLUMN language TEXT;
    ALTER TABLE details ADD COLUMN digital TEXT;
    ALTER TABLE pictures ADD COLUMN is_small INTEGER NOT NULL DEFAULT 0;
    """
}
