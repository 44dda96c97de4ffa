/// Turns store 2 into store 3. No record's values change.
enum Migration3 {
  @Sendable static func run(on database: Database) throws {
    try database.execute(records)
    // A store that has just come from format 1 has no history.
    if try database.tableNames.contains("changes") { try database.execute(history) }
  }

  // Without its checkpoints, the store sends everything once more. That replaces its files in a sync folder, which
  // others could read, and which held deleted notes.
  private static let records: String = """
    ALTER TABLE lists ADD COLUMN former_names TEXT;
    ALTER TABLE list_entries ADD COLUMN is_taken_off INTEGER;
    ALTER TABLE clock ADD COLUMN edit_time INTEGER NOT NULL DEFAULT 0;
    UPDATE clock SET edit_time = time;
    INSERT INTO field_times
      SELECT id, 'replaced earlier ' || field, changed FROM field_times
      WHERE field NOT IN ('deleted', 'taken back') AND field NOT GLOB 'gave up *';
    DROP TABLE IF EXISTS checkpoints;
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
