import Catalog
import Platform

/// Which program plays something here, and how it is started and understood.
package struct PlayerCommand: Equatable, Sendable {
  package struct Refusal: Error, Equatable {
    package let reason: String
  }

  /// YouTube breaks a yt-dlp of about this age.
  private static let staleDays: Int = 90

  private let words: [String]
  private let isAudio: Bool
  /// With no display, a video takes over the terminal.
  package let usesTerminal: Bool

  /// `setting` is `player` from config.json. Setting one says that it should play here, even over ssh.
  package init(setting: [String]?, isAudio: Bool, desktop: Desktop) throws(Refusal) {
    if setting == nil && desktop.isRemote { throw Refusal(reason: Words.overSSH) }
    words = setting ?? ["mpv"]
    self.isAudio = isAudio
    usesTerminal = !isAudio && !desktop.hasDisplay
    guard let program = words.first else { throw Refusal(reason: Words.noPlayer) }
    guard desktop.has(program) else {
      if isMPV {
        throw Refusal(reason: "\(program) is not installed. Install it (apt install mpv) to play here.")
      }
      throw Refusal(reason: "\(program) is not installed. Install it, or change \"player\" in config.json.")
    }
  }

  package var name: String { words.first?.split(separator: "/").last.map(String.init) ?? "" }
  package var isMPV: Bool { name == "mpv" }

  /// The user's own arguments come after Blossom's, so that they win.
  package func arguments(urls: [String], socket: String?) -> [String] {
    guard isMPV else { return words + urls }
    var options: [String] = ["--quiet", "--idle=no", "--keep-open=no"]
    if let socket { options.append("--input-ipc-server=\(socket)") }
    if isAudio { options += ["--no-video", "--force-window=no", "--ytdl=no", "--cache-on-disk=no"] }
    if usesTerminal {
      options += ["--vo=tct", "--really-quiet", "--ytdl-format=best[height<=480]/bv[height<=480]+ba/best"]
    } else {
      options.append("--no-input-terminal")
      if !isAudio { options.append("--force-window=immediate") }
    }
    return words.prefix(1) + options + words.dropFirst() + ["--"] + urls
  }

  /// Says which program failed and what to do.
  package func diagnose(_ outcome: ChildProcess.Outcome, desktop: Desktop, today: Day) async -> String {
    let complaint: Substring? = outcome.output.split(whereSeparator: \.isNewline).last {
      !$0.hasPrefix("Exiting")
        && ($0.lowercased().contains("error") || $0.lowercased().contains("fail") || $0.contains("Could not"))
    }
    let said = complaint.map { " It said: \(String($0.prefix(160)).singleLine)" } ?? ""
    let failed = "\(name) could not play this (exit code \(outcome.status))."
    if isAudio { return "\(failed)\(said) Check your sound output and connection." }
    // mpv exits with 2 when it cannot open what it was given, which for a video is yt-dlp's job.
    guard isMPV, outcome.status == 2 || outcome.status == 3 else {
      return "\(failed)\(said) Check \"player\" in config.json."
    }
    guard let fault = await Self.downloaderFault(desktop: desktop, today: today) else {
      return "\(failed) Check your connection.\(said)"
    }
    return "\(failed) \(fault)\nAlso check your connection."
  }

  /// What is wrong with yt-dlp, which mpv needs for YouTube. Nil if it looks fine.
  package static func downloaderFault(desktop: Desktop, today: Day) async -> String? {
    guard let version = await ChildProcess.run(["yt-dlp", "--version"], environment: desktop.environment) else {
      return "yt-dlp is not installed, and mpv needs it for YouTube. Install it: pipx install yt-dlp"
    }
    guard version.status == 0 else { return "yt-dlp does not run. Install it again: pipx install yt-dlp" }
    let number = String(version.output.trimmed.split(whereSeparator: \.isNewline).last?.prefix(10) ?? "")
    guard let built = Day(number.replacing(".", with: "-")), built.days(until: today) > staleDays else { return nil }
    return
      "yt-dlp \(number) is stale, the likely cause when YouTube will not play. Get a new one: pipx install yt-dlp"
  }
}
