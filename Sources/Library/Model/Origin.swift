import Platform

/// Who told of a viewing, and under which id. The same origin again is the same record.
package struct Origin: Hashable, Sendable {
  /// How the id came about. A witness that gives none gets one from what it said, which no time zone changes.
  enum Form: Hashable {
    /// Logged in Blossom, where the record's own id is enough.
    case byHand
    case ownID, fromInstant, fromDay
    /// It says only that there were at least so many viewings.
    case atLeast
  }

  /// A person's own table or list. All such files count as one witness.
  package static let ownFile: String = "own file"
  package static let blossomCSV: String = "blossom csv"
  /// These have a row for each time that a player was started, so a viewing's instant moves when it is resumed.
  private static let playerLogs: Set<String> = ["netflix", "prime video"]
  /// These tell only of plays that came to their end, but may tell of one several times.
  private static let servers: Set<String> = ["jellyfin", "plex"]
  /// In bytes, for the witness and for the id.
  package static let lengthLimit: Int = 200

  /// Such as `trakt`, or `hand` and a mark of the machine.
  package let witness: String
  package let id: String?

  package init(witness: String, id: String?) {
    self.witness = witness
    self.id = id
  }

  init(witness: String, ownID: String) {
    let looksMadeUp = ownID.utf8.first.map("@~#=".utf8.contains) ?? false
    self.init(witness: witness, id: looksMadeUp ? "=" + ownID : ownID)
  }

  init(witness: String, content: String, hasInstant: Bool) {
    self.init(witness: witness, id: (hasInstant ? "@" : "~") + String(content.stableHash, radix: 36))
  }

  /// `part` tells an episode from the others.
  init(witness: String, atLeast count: Int, part: String?) {
    self.init(witness: witness, id: "#\(count)" + (part.map { " " + $0 } ?? ""))
  }

  /// For one of the episodes of a play, counted from 0.
  package func ofEpisode(_ index: Int) -> Origin {
    guard index > 0 else { return self }
    return Origin(witness: witness, id: id.map { "\($0)+\(index)" })
  }

  var form: Form {
    switch id?.utf8.first {
    case nil: .byHand
    case UInt8(ascii: "@"): .fromInstant
    case UInt8(ascii: "~"): .fromDay
    case UInt8(ascii: "#"): .atLeast
    default: .ownID
    }
  }

  /// Its id follows from when it was, so the same viewing on another day has another.
  var isMadeFromTime: Bool {
    switch form {
    case .fromDay, .fromInstant: true
    case .byHand, .ownID, .atLeast: false
    }
  }

  var isFromServer: Bool { Self.servers.contains(witness) }

  /// No one can edit these.
  var isFromPlayerLog: Bool { Self.playerLogs.contains(witness) || isFromServer }

  var mayBeResumed: Bool { form == .fromInstant && isFromPlayerLog }

  /// Whether a player's log means one viewing by two of its instants.
  static func isOneSitting(_ one: Instant, _ other: Instant, toldBy witness: String?) -> Bool {
    let hours: Int = if witness.map(servers.contains) == true { 4 } else { 20 }
    return abs(one.seconds - other.seconds) < hours * 3600
  }

  /// Nil for any other form than `atLeast`.
  var leastCount: Int? {
    guard form == .atLeast, let digits = id?.dropFirst().prefix(while: \.isNumber) else { return nil }
    return Int(digits) ?? 1
  }

  /// Whether a later file from this witness is a newer version of the earlier one.
  static func corrects(witness: String?) -> Bool { witness != nil && witness != ownFile && witness != blossomCSV }
}
