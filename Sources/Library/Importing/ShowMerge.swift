import Platform

/// Takes in what a file says of a show that is saved already, and tells the user wherever the two disagree.
struct ShowMerge {
  private(set) var notes: CappedNotes = .init()

  /// Sets on `title` only what no title of `entry` has.
  mutating func fillIn(_ title: inout Title, of entry: Entry, from row: ImportRow) {
    let name: String = row.item.name.quoted
    if let status = row.show.status, status != entry.status {
      if let own = entry.status {
        notes.add("\(name) is \(status.rawValue) in the file. It stays \(own.rawValue).")
      } else {
        title.status = status.rawValue
        notes.add("\(name) is now \(status.rawValue), as it is in the file.")
      }
    }
    if let start = row.show.rewatchingSince, start != entry.rewatchingSince {
      if let own = entry.rewatchingSince {
        notes.add("A rewatch of \(name) began on \(start) in the file. Yours, since \(own), was kept.")
      } else {
        title.rewatchingSince = start
        notes.add("\(name) is now being rewatched since \(start), as it is in the file.")
      }
    }
    if entry.numbering == nil { title.numbering = row.show.numbering?.rawValue ?? title.numbering }
    if entry.episodeOrder == nil { title.episodeOrder = row.show.episodeOrder }
  }
}
