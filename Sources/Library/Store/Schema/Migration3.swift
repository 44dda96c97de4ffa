/// Turns store 2 into store 3. No value that a record had changes.
enum Migration3 {
  @Sendable static func run(on database: Database) throws {
    try database.execute(records)
    // A backup, or a store that has just come from format 1, has none of these tables.
    let tables: [String] = try database.tableNames
    if tables.contains("changes") { try database.execute(history) }
    if tables.contains("guides") { try database.execute("ALTER TABLE guides ADD COLUMN episode_order TEXT") }
    if tables.contains("episodes") { try database.execute(episodes) }
  }

  // Without its checkpoints, the store sends everything once more. That replaces its files in a sync folder, which
  // others could read, and which held deleted notes.
  private static let records: String = """
    ALTER TABLE lists ADD COLUMN former_names TEXT;
    ALTER TABLE list_entries ADD COLUMN is_taken_off INTEGER;
    ALTER TABLE titles ADD COLUMN episode_order TEXT;
    ALTER TABLE titles ADD COLUMN is_only_listed INTEGER;
    ALTER TABLE titles ADD COLUMN kept_with_unplaced INTEGER;
    ALTER TABLE ratings ADD COLUMN witness TEXT;
    ALTER TABLE viewings ADD COLUMN episode_name TEXT;
    ALTER TABLE viewings ADD COLUMN episode_aired TEXT;
    ALTER TABLE viewings ADD COLUMN witness TEXT;
    ALTER TABLE viewings ADD COLUMN origin_id TEXT;
    ALTER TABLE viewings ADD COLUMN instant INTEGER;
    ALTER TABLE viewings ADD COLUMN least_offset INTEGER;
    ALTER TABLE viewings ADD COLUMN most_offset INTEGER;
    ALTER TABLE viewings ADD COLUMN edited INTEGER;
    ALTER TABLE viewings ADD COLUMN source TEXT;
    ALTER TABLE viewings ADD COLUMN former_days TEXT;
    ALTER TABLE clock ADD COLUMN edit_time INTEGER NOT NULL DEFAULT 0;
    UPDATE clock SET edit_time = time;
    INSERT INTO field_times
      SELECT id, 'replaced earlier ' || field, changed FROM field_times
      WHERE field NOT IN ('deleted', 'taken back') AND field NOT GLOB 'gave up *';
    DROP TABLE IF EXISTS checkpoints;
    """

  // With the name and day of its episode, a viewing can be placed on a machine that goes by another source.
  private static let episodes: String = """
    ALTER TABLE episodes ADD COLUMN usual_season INTEGER;
    ALTER TABLE episodes ADD COLUMN usual_number INTEGER;
    CREATE INDEX episodes_by_id ON episodes (id);
    UPDATE viewings
      SET (episode_name, episode_aired) = (SELECT nullif(name, ''), day FROM episodes WHERE episodes.id = episode_id)
      WHERE episode_id IS NOT NULL;
    DROP INDEX episodes_by_id;
    """

  // In store 2, `undone` counted up in the order of undoing.
  private static let history: String = """
    ALTER TABLE changes RENAME TO old_changes;
    CREATE TABLE changes (
      key INTEGER PRIMARY KEY,
      made INTEGER NOT NULL,
      summary TEXT NOT NULL,
      author TEXT NOT NULL,
      undone INTEGER NOT NULL,
      turn INTEGER NOT NULL,
      turned INTEGER NOT NULL
    );
    INSERT INTO changes
      SELECT key, made, summary, iif(is_sync, 'sync', 'you'), undone > 0,
        iif(undone, undone + (SELECT max(key) FROM old_changes), key), made
      FROM old_changes;
    DROP TABLE old_changes;
    """
}
