import Catalog
import Platform

/// Details and pictures: what services said, kept for use offline.
extension Store {
  func detail(at key: Int) throws -> KeptDetail? {
    try database.all("SELECT detail, fetched FROM details WHERE key = ?", key) {
      KeptDetail(detail: try decode($0.bytes(0)), fetched: $0.date(1))
    }.first
  }

  /// The entry must be put afterwards, since the day that it is listed under follows from its details.
  func put(_ kept: KeptDetail, at key: Int) throws {
    let episode: NextEpisode? = kept.detail.item.kind == .tv ? kept.detail.nextEpisode : nil
    let note: String? = episode.map { [$0.number, $0.name].compactMap(\.self).joined(separator: " · ") }
    try database.run(
      "INSERT OR REPLACE INTO details VALUES (?, ?, ?, ?, ?)", key, kept.fetched, kept.detail.comingDay?.description,
      note, try json(kept.detail))
    try database.run("DELETE FROM streams WHERE key = ?", key)
    for service in kept.detail.availability?.stream ?? [] {
      try database.run("INSERT OR IGNORE INTO streams VALUES (?, ?)", StreamingService.key(service), key)
    }
  }

  func picture(_ picture: Picture) throws -> Bytes? {
    try database.all("SELECT bytes FROM pictures WHERE template = ? LIMIT 1", picture.template) { $0.bytes(0) }.first
  }

  func pictures(at key: Int) throws -> [KeptPicture] {
    try database.all("SELECT template, fetched, bytes FROM pictures WHERE key = ?", key) {
      KeptPicture(template: $0.text(0), fetched: $0.date(1), bytes: $0.bytes(2))
    }
  }

  /// Does nothing if the item has moved on to another picture.
  func keep(_ picture: KeptPicture, for entry: Entry) throws {
    guard !picture.bytes.isEmpty, entry.item.pictures.contains(where: { $0.template == picture.template }) else {
      return
    }
    try database.run(
      "INSERT OR REPLACE INTO pictures VALUES (?, ?, ?, ?)", entry.key, picture.template, picture.fetched, picture.bytes
    )
  }

  func makeAllDue() throws { try database.run("UPDATE items SET due = 0, failures = 0") }
}

extension Detail {
  /// A movie's release or a show's next episode.
  var comingDay: Day? {
    switch item.kind {
    case .movie: cinemaDate ?? item.date
    case .tv: nextEpisode?.date
    default: nil
    }
  }
}
