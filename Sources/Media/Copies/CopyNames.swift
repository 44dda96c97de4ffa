import Catalog
import Library
import Platform

/// Names copies as media servers like them, so that any other program can read the folder too.
enum CopyNames {
  /// In bytes, which leaves room for the rest of a file's name.
  private static let longestName: Int = 150

  /// One for each of its files. None `isTaken`.
  static func paths(for copy: OwnedCopy, of item: Item, in folder: String, isTaken: (String) -> Bool) -> [String] {
    let name: String = safe(item.name)
    let title: String = name + (item.year.map { " (\($0))" } ?? "")
    let stem: String = if copy.episodes.isEmpty { title } else { "\(name) \(numbers(of: copy.episodes))" }
    var attempt = 1
    while true {
      let version: String = if attempt == 1 { "" } else { " - copy \(attempt)" }
      let paths: [String] = copy.videos.map { video in
        let part: String = video.part.map { " - cd\($0)" } ?? ""
        let ending: String? = if VideoFiles.isVideo(video.path) { VideoFiles.ending(of: video.path) } else { nil }
        return "\(folder)/\(title)/\(stem)\(version)\(part).\(ending ?? "mkv")"
      }
      guard paths.contains(where: isTaken) else { return paths }
      attempt += 1
    }
  }

  static func path(beside path: String, isTaken: (String) -> Bool) -> String {
    let name: String = path.fileName
    return (2...).lazy.map { "\(Files.folder(of: path))/\($0) \(name)" }.first { !isTaken($0) } ?? path
  }

  /// A service chooses a title's name, and the drive may be formatted for Windows.
  private static func safe(_ name: String) -> String {
    let words: [Substring] = name.singleLine.unicodeScalars.split { " /\\:*?\"<>|".unicodeScalars.contains($0) }.map {
      Substring($0)
    }
    var plain = Substring(words.joined(separator: " ")).unicodeScalars.drop { ".- ".unicodeScalars.contains($0) }
    while Substring(plain).utf8.count > longestName { plain.removeLast() }
    return String(Substring(plain)).trimmed.nonEmpty ?? "Untitled"
  }

  private static func numbers(of episodes: [EpisodeReference]) -> String {
    func padded(_ number: Int) -> String { if number < 10 { "0\(number)" } else { String(number) } }
    let ends: [Int] = [episodes.first, episodes.last].map { $0?.number ?? 0 }.uniqued(by: \.self)
    return "S\(padded(episodes.first?.season ?? 0))" + ends.map { "E" + padded($0) }.joined(separator: "-")
  }
}
