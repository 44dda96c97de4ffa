import Catalog
import Platform

/// Letterboxd's ZIP: the watchlist, and the watched films with their dates and ratings.
extension ImportFile {
  /// The diary goes first, since only it knows the day on which a film was really watched.
  private static let lists: [String] = ["diary", "watched", "ratings", "watchlist"]

  mutating func readArchive(_ bytes: Bytes) throws(ImportError) {
    var customLists: Int = 0
    let members: [ZipArchive.Member] = try ZipArchive.members(of: bytes, sizeLimit: Self.sizeLimit) { path in
      if path.hasSuffix(".csv") && path.split(separator: "/").dropLast().last == "lists" { customLists += 1 }
      return Self.list(at: path) != nil
    }
    guard !members.isEmpty else { throw .noListsInArchive }
    var spans: [String: Range<Int>] = [:]
    for list in Self.lists {
      let start: Int = rows.count
      for found in members where Self.list(at: found.path) == list {
        member = found.path.singleLine
        try readText(found.contents, named: found.path)
      }
      spans[list] = start..<rows.count
    }
    separateTwins()
    settleRatings(current: spans["ratings"] ?? 0..<0)
    // Letterboxd takes a film off the watchlist when it is watched, so one that is on both was put back on purpose.
    let wanted: Set<ItemID> = Set(rows[spans["watchlist"] ?? 0..<0].lazy.filter { !$0.isWatched }.map(\.item.id))
    for index in rows.indices where rows[index].isWatched {
      rows[index].watchAgain = wanted.contains(rows[index].item.id)
    }
    if customLists > 0 {
      notes.append(
        "Left out \(counted(customLists, "file")) under lists/. To add a list, unzip it and import its file.")
    }
  }

  /// A ZIP that was packed again has a folder around its files, and perhaps other names such as `imdb-ratings.csv`.
  private static func list(at path: String) -> String? {
    let parts: [Substring] = path.lowercased().split { $0 == "/" || $0 == "\\" }
    let otherFolders: Set<Substring> = ["deleted", "orphaned", "likes", "lists", "__macosx"]
    guard let name = parts.last, name.hasSuffix(".csv"), !name.hasPrefix("."), otherFolders.isDisjoint(with: parts)
    else { return nil }
    let words: [Substring] = name.split { !$0.isLetter }
    return lists.first { words.contains($0[...]) } ?? (words.contains("list") ? "watchlist" : nil)
  }
}
