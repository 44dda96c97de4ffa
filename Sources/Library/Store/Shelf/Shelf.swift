import Catalog
import Platform

/// The index of the user's videos, here and on other machines: which title each is, where it was left, and the plays
/// that are still to be logged. It holds no records, so it has a file of its own, which no backup, sync or undo touches.
///
/// Every call runs inside a transaction that `ShelfFile` has begun.
final class Shelf {
  static let version: Int = 1

  /// A group is the videos whose paths say the same of their title. `title` and `doubt` in `videos` are derived from
  /// the group and the user's choices. `asked_of` names whom a group was last looked up in.
  /// A video that has gone is kept while it has a choice, a position or a viewing. Only a video that is newer than
  /// `chosen_after` can inherit that choice. One `is_news` if it came after its place was first looked through.
  /// `logged` has the records that a video's plays became. One `is_to_move` from a correction until it has followed that.
  /// A folder is read again only when its `digest` differs. A row of `plays` waits to be logged, and its id becomes the
  /// viewing's origin. `server_items` has what a server last said of each item, and `server_plays` its history so far.
  static let schemaSQL: String = """
    CREATE TABLE folders (
      key INTEGER PRIMARY KEY,
      path TEXT NOT NULL UNIQUE,
      digest INTEGER,
      is_mount INTEGER NOT NULL DEFAULT 0,
      is_away INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE groups (
      key INTEGER PRIMARY KEY,
      ids TEXT NOT NULL,
      home TEXT NOT NULL,
      reading TEXT NOT NULL,
      title INTEGER,
      doubt TEXT DEFAULT 'notAsked',
      asked INTEGER NOT NULL DEFAULT 0,
      asked_of TEXT NOT NULL DEFAULT '',
      chosen_title INTEGER,
      chosen_after INTEGER,
      UNIQUE (ids, home)
    );
    CREATE TABLE videos (
      key INTEGER PRIMARY KEY AUTOINCREMENT,
      folder INTEGER NOT NULL,
      name TEXT NOT NULL,
      size INTEGER NOT NULL,
      modified INTEGER NOT NULL,
      found INTEGER NOT NULL,
      is_news INTEGER NOT NULL DEFAULT 0,
      opened INTEGER,
      finished INTEGER,
      item_id TEXT,
      stream TEXT,
      is_gone INTEGER NOT NULL DEFAULT 0,
      is_broken_link INTEGER NOT NULL DEFAULT 0,
      grp INTEGER NOT NULL,
      season INTEGER,
      episodes TEXT NOT NULL DEFAULT '',
      absolute TEXT NOT NULL DEFAULT '',
      aired TEXT,
      part INTEGER,
      chosen_title INTEGER,
      chosen_episodes TEXT,
      chosen_after INTEGER,
      is_kept INTEGER NOT NULL DEFAULT 0,
      title INTEGER,
      doubt TEXT
    );
    CREATE INDEX videos_by_folder ON videos (folder, name);
    CREATE INDEX videos_by_size ON videos (size, modified);
    CREATE INDEX videos_by_group ON videos (grp);
    CREATE INDEX videos_by_title ON videos (title, is_gone);
    CREATE INDEX videos_gone ON videos (size, modified) WHERE is_gone;
    CREATE INDEX videos_in_doubt ON videos (grp) WHERE doubt IS NOT NULL AND NOT is_gone AND NOT is_kept;
    CREATE TRIGGER group_chosen AFTER UPDATE OF chosen_title ON groups BEGIN
      UPDATE groups SET chosen_after = (SELECT max(key) FROM videos) WHERE key = new.key;
      UPDATE logged SET is_to_move = 1 WHERE new.chosen_title NOT NULL AND video IN (
        SELECT key FROM videos WHERE grp = new.key AND chosen_title ISNULL AND (episodes != '' OR absolute != ''));
    END;
    CREATE TRIGGER video_chosen AFTER UPDATE OF chosen_title, chosen_episodes ON videos BEGIN
      UPDATE videos SET chosen_after = (SELECT max(key) FROM videos) WHERE key = new.key;
      UPDATE logged SET is_to_move = 1 WHERE video = new.key;
    END;
    CREATE TABLE resume_points (
      video INTEGER PRIMARY KEY,
      position INTEGER NOT NULL,
      length INTEGER NOT NULL,
      played INTEGER NOT NULL,
      began INTEGER NOT NULL,
      ended INTEGER NOT NULL
    );
    CREATE TABLE plays (
      id INTEGER PRIMARY KEY,
      video INTEGER NOT NULL,
      began INTEGER NOT NULL,
      day TEXT NOT NULL,
      is_seen INTEGER NOT NULL
    );
    CREATE TABLE logged (
      viewing INTEGER PRIMARY KEY,
      title INTEGER NOT NULL,
      video INTEGER NOT NULL,
      is_to_move INTEGER NOT NULL DEFAULT 0,
      was_moved INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX logged_by_video ON logged (video);
    CREATE INDEX logged_to_move ON logged (video) WHERE is_to_move OR was_moved;
    CREATE TABLE titles (
      key INTEGER PRIMARY KEY,
      item TEXT NOT NULL,
      ids TEXT NOT NULL,
      kind TEXT NOT NULL,
      sort_name TEXT NOT NULL,
      other_names TEXT NOT NULL,
      year INTEGER,
      average INTEGER,
      genres TEXT NOT NULL,
      makers TEXT NOT NULL,
      players TEXT,
      minutes INTEGER,
      language TEXT,
      described INTEGER NOT NULL DEFAULT 0,
      guide_source TEXT,
      has_ended INTEGER NOT NULL DEFAULT 1
    );
    CREATE INDEX titles_by_name ON titles (sort_name);
    CREATE TABLE title_ids (id TEXT PRIMARY KEY, title INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE episodes (
      title INTEGER NOT NULL,
      place INTEGER NOT NULL,
      id TEXT NOT NULL,
      season INTEGER NOT NULL,
      number INTEGER,
      name TEXT NOT NULL,
      day TEXT,
      PRIMARY KEY (title, place)
    ) WITHOUT ROWID;
    CREATE TABLE servers (name TEXT PRIMARY KEY, bookmark TEXT NOT NULL);
    CREATE TABLE server_items (
      server TEXT NOT NULL,
      id TEXT NOT NULL,
      is_watched INTEGER NOT NULL,
      finishes INTEGER NOT NULL,
      position INTEGER NOT NULL,
      settled INTEGER,
      under_way INTEGER,
      told INTEGER,
      asked INTEGER,
      identity INTEGER NOT NULL,
      PRIMARY KEY (server, id)
    ) WITHOUT ROWID;
    CREATE INDEX server_items_by_identity ON server_items (identity);
    CREATE TABLE server_plays (server TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (server, key)) WITHOUT ROWID;
    CREATE TABLE copies (
      key INTEGER PRIMARY KEY AUTOINCREMENT,
      source INTEGER NOT NULL UNIQUE,
      path TEXT NOT NULL UNIQUE,
      name TEXT NOT NULL,
      title INTEGER NOT NULL,
      episodes TEXT,
      source_size INTEGER,
      source_stamp TEXT NOT NULL DEFAULT '',
      modified INTEGER,
      device INTEGER,
      is_identified INTEGER NOT NULL DEFAULT 0,
      trouble TEXT
    );
    CREATE TABLE state (revision INTEGER NOT NULL);
    INSERT INTO state VALUES (0);
    PRAGMA user_version = \(version);
    """

  let database: Database
  let now: @Sendable () -> Date

  init(_ database: Database, now: @escaping @Sendable () -> Date) {
    self.database = database
    self.now = now
  }

  /// It differs after any write that changes what is owned.
  func revision() throws -> Int? { try database.integer("SELECT revision FROM state") }
}
