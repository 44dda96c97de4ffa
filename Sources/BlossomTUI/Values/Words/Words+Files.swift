import Catalog
import Library
import Media
import Platform
import Settings
import Terminal

/// The sentences about the user's own files.
extension Words {
  static let filesStay: String = "Blossom never deletes your files. Delete one yourself, and it leaves this view"
  static let filesAreGone: String = "Those files are no longer there"
  static let noOwnedTitles: String = "No films or shows in your folders yet"

  static func howToAddFolder(key: String) -> String { "Press \(key) and type \"folder\" to add one." }
  static func howToDismissFile(key: String) -> String {
    "Blossom never deletes your files. \(key) takes it off Unmatched"
  }
  static func lookingThrough(_ folder: String) -> String { "Looking through \(folder.singleLine)…" }
  static func timeLeft(_ point: ResumePoint) -> String { "\(runtime(minutes: point.minutesLeft)) left" }

  static func added(folder: String, videos: Int) -> String {
    "Found \(counted(videos, "new video")) in \(folder.fileName.singleLine). Blossom keeps up with it from now on"
  }

  /// What some files are taken for and why that is in doubt, and where they are if there is room.
  static func standing(of lot: VideoLot, width: Int) -> String {
    let taken: String? = lot.title.map { "Taken for \($0.nameAndYear)." }
    let words: String = [taken, lot.doubt?.reason(forFiles: true)].compactMap(\.self).joined(separator: " ")
    let whole = "\(words) In \(Files.folder(of: lot.path).singleLine.lastSteps(2))"
    return if whole.columns <= width { whole } else { words }
  }

  static let nothingToCopy: String = "None of your servers has that"

  static func connected(to names: [String]) -> String {
    "Connected to \(names.joined(separator: " and ")). Reading what you have there, and what you have watched…"
  }

  static func summary(of logging: ServerLogging) -> String {
    guard logging.isFirst else { return logging.summary }
    let report: ImportReport = logging.report
    let news: String = if report.viewings > 0 { counted(report.viewings, "viewing") } else { "Nothing new" }
    var parts: [String] = ["\(news) came from \(logging.server)"]
    if report.joined > 0 { parts.append("the diary had \(counted(report.joined, "viewing")) already") }
    let doubtful: Int = report.guessed + report.unmatched + report.showsWithUnplaced.count
    if doubtful > 0 { parts.append("\(counted(doubtful, "title")) to check in Unmatched") }
    return parts.joined(separator: " · ")
  }

  static func copying(_ names: [String]) -> String {
    "Copying \(names.only ?? "\(names.count) videos") to this machine. Downloads shows how far it is"
  }

  /// Longest first.
  static func copying(_ progress: Copier.Progress) -> [String] {
    let more: String = if progress.waiting > 0 { " · \(progress.waiting) more" } else { "" }
    let name: String = progress.copy.name.truncated(to: 40)
    return [
      "Copying \(name) \(progress.percent)%\(more)", "Copying \(progress.percent)%\(more)", "↓ \(progress.percent)%",
    ]
  }

  static func question(deleting copies: [KeptCopy], canBeMadeAgain: Bool) -> String {
    let question = "Delete \(subject(of: copies)) from this machine?"
    return if canBeMadeAgain { question } else { question + " No server that is in reach has it now." }
  }

  static func more(problems count: Int) -> String { if count > 0 { " blossom scan lists \(count) more." } else { "" } }

  static func notLogged(_ play: Play, keys: Bindings) -> String {
    "\(play.name) is no known title. It is logged once you match it: \(keys[.match]) in Downloads' Unmatched"
  }
}
