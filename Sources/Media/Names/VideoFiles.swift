import Platform

/// Tells films and episodes from the other files in a folder of videos.
package enum VideoFiles {
  private static let extensions: Set<String> = [
    "3gp", "asf", "avi", "divx", "f4v", "flv", "iso", "m2ts", "m2v", "m4v", "mk3d", "mkv", "mov", "mp4", "mpeg", "mpg",
    "mts", "ogm", "ogv", "rm", "rmvb", "ts", "vob", "webm", "wmv", "wtv", "xvid",
  ]
  /// What servers and systems keep beside the user's files.
  static let hiddenFolders: Set<String> = [
    "@eadir", "#recycle", "@recycle", "$recycle.bin", "lost+found", "#snapshot", "system volume information",
  ]
  private static let extraFolders: Set<String> = [
    "behindthescenes", "bonus", "clips", "deletedscenes", "extra", "extras", "featurettes", "interviews", "other",
    "sample", "samples", "scenes", "shorts", "trailers", "backdrops",
  ]
  /// These end an extra's name after any separator. The others need a hyphen, since a film may be `The Big Short`.
  private static let plainEndings: Set<String> = ["trailer", "sample"]
  private static let hyphenedEndings: Set<String> = [
    "behindthescenes", "clip", "deleted", "deletedscene", "extra", "featurette", "interview", "other", "scene", "short",
  ]
  /// An anime's opening and closing songs, and its previews.
  private static let songs: Set<String> = ["op", "ed", "ncop", "nced", "pv", "opening", "ending"]

  /// Judged on bytes, since a scan asks of every file.
  package static func isVideo(_ name: String) -> Bool { ending(of: name).map(extensions.contains) ?? false }

  static func isInfoFile(_ name: String) -> Bool { name.hasSuffix(".nfo") }

  static func isOfInterest(_ name: String) -> Bool { isVideo(name) || isInfoFile(name) }

  static func ending(of name: String) -> String? {
    name.utf8.lastIndex(of: UInt8(ascii: ".")).map { String(Substring(name.utf8[$0...].dropFirst())).lowercased() }
  }

  /// The file's name without its extension. Nil if it is not a video that the user would see.
  static func stem(ofVideoAt path: [Substring]) -> Substring? {
    guard let name = path.last, !name.hasPrefix("."), let dot = name.lastIndex(of: "."), isVideo(String(name)),
      !path.contains(where: { hiddenFolders.contains($0.lowercased()) })
    else { return nil }
    return name[..<dot]
  }

  static func isExtra(_ name: NameWords, in folders: [Substring], isEpisode: Bool) -> Bool {
    // A folder with none above it is a whole collection, such as of shorts.
    if folders.count > 1, let folder = folders.last, extraFolders.contains(String(folder).wordKey) { return true }
    guard let last = name.pieces.lastIndex(where: { $0.number == nil }) else { return false }
    let ending: NameWords.Piece = name.pieces[last]
    let isLastWord = ending.startsWord && name.pieces.last?.word == ending.word
    if isLastWord && plainEndings.contains(ending.text) && ending.gap != " " { return true }
    if isLastWord && hyphenedEndings.contains(ending.text) && ending.gap == "-" { return true }
    guard !isEpisode else { return false }
    return name.pieces.indices.contains { isBonus(at: $0, in: name) || isSong(at: $0, in: name) }
  }

  /// Such as `-x02-`.
  private static func isBonus(at index: Int, in name: NameWords) -> Bool {
    name[index].text == "x" && name[index].gap.hasSuffix("-") && name[index + 1].text.count == 2
      && name[index + 1].number != nil && name[index + 2].gap.hasPrefix("-")
  }

  private static func isSong(at index: Int, in name: NameWords) -> Bool {
    let piece: NameWords.Piece = name[index]
    guard piece.startsWord, piece.group == nil, songs.contains(piece.text), name.hasReleaseGroup else { return false }
    let isLast = name.pieces[index...].allSatisfy { $0.word == piece.word || $0.group != nil || $0.number != nil }
    return isLast && (piece.text.count > 2 || name.written(index..<index + 1) == piece.text.uppercased())
  }
}
