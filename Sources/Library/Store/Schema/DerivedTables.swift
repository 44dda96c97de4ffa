/// The tables that hold none of the user's records: the cache, the history, how far syncs have come, and what is
/// derived for lists and filters.
///
/// Any of them may be missing, as in a backup. They are then made again when the store is opened.
enum DerivedTables {
  /// Raise it after changing a derived table or how it is filled. Every store then derives them again.
  private static let version: Int = 9

  private static let derived: [String] = [
    "listing", "title_ids", "shows", "diary", "members", "tags", "sequels", "state",
  ]
  private static let cache: [String] = [
    "facts", "details", "pictures", "guides", "episodes", "orders", "news", "news_marks",
  ]
  static let history: [String] = ["changes", "inverses"]
  private static let syncing: [String] = ["checkpoints", "received", "merged_files"]
  static let all: [String] = derived + cache + history + syncing

  static func areCurrent(in database: Database) throws -> Bool {
    let present: [String] = try database.tableNames
    return try all.allSatisfy(present.contains) && database.integer("SELECT version FROM state") == version
  }

  static func make(in store: Store) throws {
    let database = store.database
    // A backup that was put in the store's place by hand has its count in a table of its own. Format 1 had `streams`.
    for table in derived + ["backup", "streams"] { try database.execute("DROP TABLE IF EXISTS \(table)") }
    // A guide can rightly be empty, so only the loss of the table shows that its episodes are gone.
    let hadEpisodes: Bool = try database.tableNames.contains("episodes")
    try database.execute(cacheSQL + historySQL + syncingSQL + derivedSQL)
    for table in ["details", "pictures"] {
      try database.execute("DELETE FROM \(table) WHERE key NOT IN (SELECT key FROM facts)")
    }
    try database.execute("DELETE FROM episodes WHERE guide NOT IN (SELECT key FROM guides)")
    if !hadEpisodes { try database.execute("DELETE FROM guides") }
    try store.deriveEverything()
    try store.addCheckpoint(at: database.savedClock() ?? 0, editsAfter: 0)
    try database.run("INSERT INTO state VALUES (?, 0)", version)
  }

  private static let cacheSQL: String = """
    CREATE TABLE IF NOT EXISTS facts (
      key INTEGER PRIMARY KEY,
      id TEXT NOT NULL UNIQUE,
      updated INTEGER NOT NULL,
      unused_since INTEGER,
      item TEXT NOT NULL
    );
    CREATE TABLE IF NOT EXISTS details (
      key INTEGER PRIMARY KEY REFERENCES facts ON DELETE CASCADE,
      fetched INTEGER NOT NULL,
      coming TEXT,
      episode TEXT,
      detail BLOB NOT NULL,
      minutes INTEGER,
      language TEXT,
      digital TEXT
    );
    CREATE TABLE IF NOT EXISTS pictures (
      key INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
      template TEXT NOT NULL,
      fetched INTEGER NOT NULL,
      bytes BLOB NOT NULL,
      is_small INTEGER NOT NULL DEFAULT 0,
      PRIMARY KEY (key, template)
    );
    CREATE INDEX IF NOT EXISTS pictures_by_template ON pictures (template);
    CREATE TABLE IF NOT EXISTS guides (
      key INTEGER PRIMARY KEY,
      id TEXT NOT NULL,
      source TEXT NOT NULL,
      has_ended INTEGER NOT NULL,
      stamp TEXT,
      fetched INTEGER NOT NULL,
      checked INTEGER NOT NULL,
      unused_since INTEGER,
      episode_order TEXT,
      UNIQUE (id, source)
    );
    CREATE TABLE IF NOT EXISTS episodes (
      guide INTEGER NOT NULL REFERENCES guides ON DELETE CASCADE,
      place INTEGER NOT NULL,
      id TEXT NOT NULL,
      season INTEGER NOT NULL,
      number INTEGER,
      name TEXT NOT NULL,
      day TEXT,
      airs INTEGER,
      minutes INTEGER,
      overview TEXT NOT NULL,
      still TEXT,
      usual_season INTEGER,
      usual_number INTEGER,
      PRIMARY KEY (guide, place)
    );
    CREATE INDEX IF NOT EXISTS episodes_by_day ON episodes (guide, day);
    CREATE TABLE IF NOT EXISTS orders (id TEXT PRIMARY KEY, json TEXT NOT NULL, unused_since INTEGER);
    CREATE TABLE IF NOT EXISTS news (
      id TEXT PRIMARY KEY,
      lead INTEGER NOT NULL,
      sequel TEXT,
      words TEXT NOT NULL,
      brief TEXT NOT NULL,
      found INTEGER NOT NULL,
      is_told INTEGER NOT NULL,
      season INTEGER,
      episode INTEGER,
      facts INTEGER
    );
    CREATE TABLE IF NOT EXISTS news_marks (
      lead INTEGER NOT NULL,
      matter TEXT NOT NULL,
      value TEXT NOT NULL,
      PRIMARY KEY (lead, matter)
    ) WITHOUT ROWID;
    """

  private static let historySQL: String = """
    CREATE TABLE IF NOT EXISTS changes (
      key INTEGER PRIMARY KEY,
      made INTEGER NOT NULL,
      summary TEXT NOT NULL,
      author TEXT NOT NULL,
      undone INTEGER NOT NULL,
      turn INTEGER NOT NULL,
      turned INTEGER NOT NULL
    );
    CREATE INDEX IF NOT EXISTS changes_by_turn ON changes (turn);
    CREATE INDEX IF NOT EXISTS changes_undone ON changes (turn) WHERE undone;
    CREATE TABLE IF NOT EXISTS inverses (
      change INTEGER NOT NULL,
      step INTEGER NOT NULL,
      record_table TEXT NOT NULL,
      title INTEGER NOT NULL,
      id INTEGER NOT NULL,
      field TEXT NOT NULL,
      value,
      PRIMARY KEY (change, step)
    ) WITHOUT ROWID;
    """

  private static let syncingSQL: String = """
    CREATE TABLE IF NOT EXISTS checkpoints (
      key INTEGER PRIMARY KEY,
      token INTEGER NOT NULL UNIQUE,
      time INTEGER NOT NULL,
      edits_after INTEGER NOT NULL
    );
    CREATE TABLE IF NOT EXISTS received (key INTEGER PRIMARY KEY, token INTEGER NOT NULL UNIQUE, arrival INTEGER);
    CREATE TABLE IF NOT EXISTS merged_files (
      folder TEXT NOT NULL,
      name TEXT NOT NULL,
      PRIMARY KEY (folder, name)
    ) WITHOUT ROWID;
    """

  // Each order's index holds the progress too, so a view never visits the table.
  private static let derivedSQL: String = """
    CREATE TABLE listing (
      key INTEGER PRIMARY KEY,
      lead INTEGER NOT NULL UNIQUE,
      created INTEGER NOT NULL,
      ids TEXT NOT NULL,
      kind TEXT NOT NULL,
      sort_name TEXT NOT NULL,
      other_names TEXT NOT NULL,
      year INTEGER,
      added INTEGER NOT NULL,
      progress INTEGER NOT NULL,
      watched_on TEXT,
      rating INTEGER,
      score INTEGER,
      average INTEGER,
      viewings INTEGER NOT NULL,
      episode_viewings INTEGER NOT NULL,
      unplaced INTEGER NOT NULL,
      is_on_lists INTEGER NOT NULL,
      coming TEXT,
      digital TEXT,
      minutes INTEGER,
      language TEXT,
      standing INTEGER NOT NULL,
      doubt TEXT,
      facts INTEGER,
      due INTEGER NOT NULL,
      failures INTEGER NOT NULL DEFAULT 0,
      is_lacking INTEGER NOT NULL
    );
    CREATE INDEX listing_by_name ON listing (sort_name, year, key, progress);
    CREATE INDEX listing_by_added ON listing (added, created, progress);
    CREATE INDEX listing_by_year ON listing (year DESC, sort_name, key, progress);
    CREATE INDEX listing_by_rating ON listing (score DESC, sort_name, key, progress);
    CREATE INDEX listing_by_progress ON listing (progress);
    CREATE INDEX listing_by_coming ON listing (coming) WHERE coming IS NOT NULL;
    CREATE INDEX listing_by_digital ON listing (digital) WHERE digital IS NOT NULL;
    CREATE INDEX listing_by_facts ON listing (facts) WHERE facts IS NOT NULL;
    CREATE INDEX listing_by_doubt ON listing (sort_name, year, key) WHERE doubt IS NOT NULL;
    CREATE INDEX listing_by_opinion ON listing (coalesce(watched_on, date(added, 'unixepoch')), created)
      WHERE rating IS NOT NULL;
    CREATE INDEX listing_by_due ON listing (due);
    CREATE INDEX listing_filled ON listing (key) WHERE NOT is_lacking;
    CREATE TABLE title_ids (
      id TEXT NOT NULL,
      title INTEGER NOT NULL,
      lead INTEGER,
      PRIMARY KEY (id, title)
    ) WITHOUT ROWID;
    CREATE TABLE shows (
      lead INTEGER PRIMARY KEY,
      guide INTEGER,
      state TEXT NOT NULL,
      is_rewatching INTEGER NOT NULL,
      watched INTEGER NOT NULL,
      aired INTEGER NOT NULL,
      left_count INTEGER NOT NULL,
      next_place INTEGER,
      coming_place INTEGER,
      waiting_from INTEGER,
      stale_at INTEGER,
      active_on TEXT,
      active_clock INTEGER NOT NULL
    );
    CREATE TABLE diary (
      lead INTEGER NOT NULL,
      title INTEGER NOT NULL,
      day TEXT NOT NULL,
      viewing INTEGER,
      created INTEGER NOT NULL,
      films INTEGER NOT NULL,
      episodes INTEGER NOT NULL,
      minutes INTEGER NOT NULL,
      untimed INTEGER NOT NULL,
      whole_shows INTEGER NOT NULL,
      is_estimated INTEGER NOT NULL
    );
    CREATE INDEX diary_by_lead ON diary (lead, day);
    CREATE INDEX diary_by_day ON diary (day, created, lead);
    CREATE TABLE members (
      lead INTEGER NOT NULL,
      list INTEGER NOT NULL,
      place INTEGER NOT NULL,
      PRIMARY KEY (lead, list)
    ) WITHOUT ROWID;
    CREATE INDEX members_by_list ON members (list, place);
    CREATE TABLE tags (
      key INTEGER PRIMARY KEY REFERENCES facts ON DELETE CASCADE,
      genres TEXT NOT NULL,
      makers TEXT NOT NULL,
      players TEXT,
      streams TEXT,
      services TEXT
    );
    CREATE TABLE sequels (key INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE, day TEXT);
    CREATE INDEX sequels_by_key ON sequels (key);
    CREATE TABLE state (version INTEGER NOT NULL, revision INTEGER NOT NULL);
    """
}
