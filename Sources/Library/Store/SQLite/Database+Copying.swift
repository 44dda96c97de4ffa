extension Database {
  var tableNames: [String] {
    get throws { try all("SELECT name FROM main.sqlite_master WHERE type = 'table'") { $0.text(0) } }
  }

  /// Fills this empty database with another's tables, of whatever version, as they are at one moment.
  /// The tables in `leavingEmpty` are made, but get no rows. `finish` sees the same moment, as the schema `source`.
  func copy(from source: Database, leavingEmpty: [String], finish: () throws -> Void = {}) throws {
    try run("ATTACH ? AS source", source.address)
    try transaction(writing: false) {
      let parts: [(isTable: Bool, name: String, sql: String)] = try all(
        """
        SELECT type = 'table', name, sql FROM source.sqlite_master
        WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite_%' ORDER BY 1 DESC
        """
      ) { ($0.flag(0), $0.text(1), $0.text(2)) }
      for part in parts { try run(part.sql) }
      for part in parts where part.isTable && !leavingEmpty.contains(part.name) {
        let table: String = Self.quoted(name: part.name)
        try run("INSERT INTO main.\(table) SELECT * FROM source.\(table)")
      }
      for setting in ["application_id", "user_version"] {
        try execute("PRAGMA main.\(setting) = \(try integer("PRAGMA source.\(setting)") ?? 0)")
      }
      try finish()
    }
    try run("DETACH source")
  }
}
