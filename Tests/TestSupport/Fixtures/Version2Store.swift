// swift-format-ignore-file

/// A store as version 2 wrote it, after an import, a list, a deleted note, a sync, two ratings and an undo.
/// Never edit it: every later Blossom must open it.
package let version2Store = #"""
  CREATE TABLE details (
    key INTEGER PRIMARY KEY REFERENCES "facts" ON DELETE CASCADE,
    fetched INTEGER NOT NULL,
    coming TEXT,
    episode TEXT,
    detail TEXT NOT NULL
  , minutes INTEGER, language TEXT, digital TEXT);
  CREATE TABLE pictures (
    key INTEGER NOT NULL REFERENCES "facts" ON DELETE CASCADE,
    template TEXT NOT NULL,
    fetched INTEGER NOT NULL,
    bytes BLOB NOT NULL, is_small INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (key, template)
  );
  CREATE TABLE titles (
    id INTEGER NOT NULL,
    created INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0,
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
  INSERT INTO titles VALUES(-6511736446296510571,117883421931864066,117883421931864066,0,'movie','Tin Orchard',2011,NULL,NULL,1798758269,'tmdb:movie:901','',0,0,NULL,NULL,NULL,NULL);
  INSERT INTO titles VALUES(2505460836281942869,117883421931864067,117883421931864067,0,'movie','Low Ferry',2003,NULL,NULL,1798758269,'tmdb:movie:902','',0,0,NULL,NULL,NULL,NULL);
  CREATE TABLE viewings (
    title INTEGER NOT NULL,
    id INTEGER NOT NULL,
    created INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0,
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
  INSERT INTO viewings VALUES(-6511736446296510571,-6576134940434149648,117883421931864067,117883421931864067,0,'2021-05-06',0,NULL,NULL,NULL,NULL,'Saw it twice',NULL,NULL,NULL);
  INSERT INTO viewings VALUES(2505460836281942869,1644815097647238007,117883421943463937,117883421947920385,1,'2022-01-02',0,NULL,NULL,NULL,NULL,'Taken back',NULL,NULL,NULL);
  CREATE TABLE ratings (
    title INTEGER NOT NULL,
    id INTEGER NOT NULL,
    created INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0,
    season INTEGER,
    episode INTEGER,
    value INTEGER NOT NULL,
    PRIMARY KEY (title, id)
  ) WITHOUT ROWID;
  INSERT INTO ratings VALUES(-6511736446296510571,8158243112263379570,117883421931864068,117883421958340609,0,NULL,NULL,9);
  INSERT INTO ratings VALUES(2505460836281942869,885541235690678037,117883421962469377,117883421965811713,1,NULL,NULL,3);
  CREATE TABLE lists (
    id INTEGER NOT NULL,
    created INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0,
    name TEXT NOT NULL,
    description TEXT,
    PRIMARY KEY (id)
  );
  INSERT INTO lists VALUES(-8539929850830892551,117883421939007489,117883421939007490,0,'Autumn',NULL);
  INSERT INTO lists VALUES(1,0,0,0,'Watchlist',NULL);
  CREATE TABLE list_entries (
    title INTEGER NOT NULL,
    id INTEGER NOT NULL,
    created INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0,
    list INTEGER NOT NULL,
    place INTEGER,
    note TEXT,
    returned_on TEXT,
    PRIMARY KEY (title, id)
  ) WITHOUT ROWID;
  INSERT INTO list_entries VALUES(2505460836281942869,5485499916970405487,117883421931864068,117883421943463938,1,1,NULL,NULL,NULL);
  INSERT INTO list_entries VALUES(2505460836281942869,6136625772135043210,117883421939007491,117883421939007492,0,-8539929850830892551,1,NULL,NULL);
  CREATE TABLE dismissals (
    id INTEGER NOT NULL,
    created INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0,
    ids TEXT NOT NULL,
    name TEXT NOT NULL,
    year INTEGER,
    PRIMARY KEY (id)
  );
  CREATE TABLE lost_notes (
    title INTEGER NOT NULL,
    id INTEGER NOT NULL,
    created INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0,
    note TEXT NOT NULL,
    PRIMARY KEY (title, id)
  ) WITHOUT ROWID;
  CREATE TABLE field_times (
    id INTEGER NOT NULL,
    field TEXT NOT NULL,
    changed INTEGER NOT NULL,
    PRIMARY KEY (id, field)
  ) WITHOUT ROWID;
  INSERT INTO field_times VALUES(-8539929850830892551,'deleted',117883421939007490);
  INSERT INTO field_times VALUES(885541235690678037,'deleted',117883421965811713);
  INSERT INTO field_times VALUES(885541235690678037,'taken back',117883421965811713);
  INSERT INTO field_times VALUES(885541235690678037,'value',117883421962469378);
  INSERT INTO field_times VALUES(1644815097647238007,'deleted',117883421947920385);
  INSERT INTO field_times VALUES(1644815097647238007,'gave up 1te37i6k2c2bn',117883421947920385);
  INSERT INTO field_times VALUES(5485499916970405487,'deleted',117883421943463938);
  INSERT INTO field_times VALUES(6136625772135043210,'deleted',117883421939007492);
  INSERT INTO field_times VALUES(8158243112263379570,'deleted',117883421958340609);
  INSERT INTO field_times VALUES(8158243112263379570,'value',117883421958340609);
  CREATE TABLE clock (time INTEGER NOT NULL);
  INSERT INTO clock VALUES(117883421965811713);
  CREATE TABLE facts (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    updated INTEGER NOT NULL,
    unused_since INTEGER,
    item TEXT NOT NULL
  );
  CREATE TABLE guides (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    source TEXT NOT NULL,
    has_ended INTEGER NOT NULL,
    stamp TEXT,
    fetched INTEGER NOT NULL,
    checked INTEGER NOT NULL,
    unused_since INTEGER,
    UNIQUE (id, source)
  );
  CREATE TABLE episodes (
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
    PRIMARY KEY (guide, place)
  );
  CREATE TABLE changes (
    key INTEGER PRIMARY KEY,
    made INTEGER NOT NULL,
    summary TEXT NOT NULL,
    is_sync INTEGER NOT NULL,
    undone INTEGER NOT NULL
  );
  INSERT INTO changes VALUES(1,1798758269,'Imported 2 rows from a.csv',0,0);
  INSERT INTO changes VALUES(2,1798758269,'Added Low Ferry to the new list Autumn',0,0);
  INSERT INTO changes VALUES(3,1798758269,'Logged Low Ferry on 2022-01-02',0,0);
  INSERT INTO changes VALUES(4,1798758269,'Deleted the viewing of Low Ferry on 2022-01-02, with its note',0,0);
  INSERT INTO changes VALUES(5,1798758269,'Rated Tin Orchard 9/10',0,0);
  INSERT INTO changes VALUES(6,1798758269,'Rated Low Ferry 3/10',0,1);
  CREATE TABLE inverses (
    change INTEGER NOT NULL,
    step INTEGER NOT NULL,
    record_table TEXT NOT NULL,
    title INTEGER NOT NULL,
    id INTEGER NOT NULL,
    field TEXT NOT NULL,
    value,
    PRIMARY KEY (change, step)
  ) WITHOUT ROWID;
  INSERT INTO inverses VALUES(1,1,'titles',-6511736446296510571,-6511736446296510571,'deleted',1);
  INSERT INTO inverses VALUES(1,2,'viewings',-6511736446296510571,-6576134940434149648,'deleted',1);
  INSERT INTO inverses VALUES(1,3,'ratings',-6511736446296510571,8158243112263379570,'deleted',1);
  INSERT INTO inverses VALUES(1,4,'titles',2505460836281942869,2505460836281942869,'deleted',1);
  INSERT INTO inverses VALUES(1,5,'list_entries',2505460836281942869,5485499916970405487,'deleted',1);
  INSERT INTO inverses VALUES(2,1,'lists',-8539929850830892551,-8539929850830892551,'deleted',1);
  INSERT INTO inverses VALUES(2,2,'list_entries',2505460836281942869,6136625772135043210,'deleted',1);
  INSERT INTO inverses VALUES(3,1,'viewings',2505460836281942869,1644815097647238007,'deleted',1);
  INSERT INTO inverses VALUES(3,2,'list_entries',2505460836281942869,5485499916970405487,'deleted',0);
  INSERT INTO inverses VALUES(4,1,'viewings',2505460836281942869,1644815097647238007,'deleted',0);
  INSERT INTO inverses VALUES(5,1,'ratings',-6511736446296510571,8158243112263379570,'value',8);
  INSERT INTO inverses VALUES(6,2,'ratings',2505460836281942869,885541235690678037,'deleted',0);
  CREATE TABLE checkpoints (
    key INTEGER PRIMARY KEY,
    token INTEGER NOT NULL UNIQUE,
    time INTEGER NOT NULL
  );
  INSERT INTO checkpoints VALUES(1,-1288137214431678932,0);
  INSERT INTO checkpoints VALUES(2,7204835763456259232,117883421931864068);
  INSERT INTO checkpoints VALUES(3,-4160058442139644321,117883421939007492);
  INSERT INTO checkpoints VALUES(4,1151697959824722852,117883421943463938);
  INSERT INTO checkpoints VALUES(5,6960755530055413291,117883421947920385);
  INSERT INTO checkpoints VALUES(6,-2731838122380277739,117883421958340609);
  INSERT INTO checkpoints VALUES(7,3532300464200152744,117883421962469379);
  INSERT INTO checkpoints VALUES(8,5102146673086935142,117883421965811713);
  CREATE TABLE received (key INTEGER PRIMARY KEY, token INTEGER NOT NULL UNIQUE, arrival INTEGER);
  CREATE TABLE merged_files (
    folder TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (folder, name)
  ) WITHOUT ROWID;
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
  INSERT INTO listing VALUES(1,-6511736446296510571,117883421931864066,'tmdb:movie:901','movie','tin orchard','',2011,1798758269,3,'2021-05-06',9,9000,NULL,1,0,NULL,NULL,NULL,NULL,2,NULL,NULL,1,0,1);
  INSERT INTO listing VALUES(2,2505460836281942869,117883421931864067,'tmdb:movie:902','movie','low ferry','',2003,1798758269,1,NULL,NULL,NULL,NULL,0,1,NULL,NULL,NULL,NULL,2,NULL,NULL,0,0,1);
  CREATE TABLE title_ids (
    id TEXT NOT NULL,
    title INTEGER NOT NULL,
    lead INTEGER,
    PRIMARY KEY (id, title)
  ) WITHOUT ROWID;
  INSERT INTO title_ids VALUES('tmdb:movie:901',-6511736446296510571,-6511736446296510571);
  INSERT INTO title_ids VALUES('tmdb:movie:902',2505460836281942869,2505460836281942869);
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
  INSERT INTO diary VALUES(-6511736446296510571,-6511736446296510571,'2021-05-06',-6576134940434149648,117883421931864067,1,0,0,1,0,0);
  CREATE TABLE members (
    lead INTEGER NOT NULL,
    list INTEGER NOT NULL,
    place INTEGER NOT NULL,
    PRIMARY KEY (lead, list)
  ) WITHOUT ROWID;
  INSERT INTO members VALUES(2505460836281942869,-8539929850830892551,1);
  CREATE TABLE tags (
    key INTEGER PRIMARY KEY REFERENCES facts ON DELETE CASCADE,
    genres TEXT NOT NULL,
    makers TEXT NOT NULL,
    players TEXT,
    streams TEXT,
    services TEXT
  );
  CREATE TABLE state (version INTEGER NOT NULL, revision INTEGER NOT NULL);
  INSERT INTO state VALUES(5,7);
  CREATE INDEX pictures_by_template ON pictures (template);
  CREATE INDEX episodes_by_day ON episodes (guide, day);
  CREATE INDEX changes_undone ON changes (undone) WHERE undone;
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
  CREATE INDEX diary_by_lead ON diary (lead, day);
  CREATE INDEX diary_by_day ON diary (day, created, lead);
  CREATE INDEX members_by_list ON members (list, place);
  CREATE INDEX titles_by_change ON titles (changed);
  CREATE INDEX lists_by_change ON lists (changed);
  CREATE INDEX viewings_by_change ON viewings (changed);
  CREATE INDEX ratings_by_change ON ratings (changed);
  CREATE INDEX list_entries_by_change ON list_entries (changed);
  CREATE INDEX dismissals_by_change ON dismissals (changed);
  CREATE INDEX lost_notes_by_change ON lost_notes (changed);
  PRAGMA application_id = 1114403693;
  PRAGMA user_version = 2;
  """#
