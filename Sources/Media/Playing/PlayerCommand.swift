import Catalog
import Platform
import Settings

/// Which program plays something here, and how it is started and understood.
package struct PlayerCommand: Equatable, Sendable {
  package struct Refusal: Error, Equatable {
    package let reason: String
    /// The user has not said what should play here: they are at the far end of ssh, or want no player.
    package var wantsNoPlayer: Bool = false
  }

  /// One of the user's own files, and the second to start it at.
  struct Entry {
    let address: String
    let start: Int?
    var isRelayed: Bool = false
  }

  /// YouTube breaks a yt-dlp of about this age.
  private static let staleDays: Int = 90

  private let words: [String]
  private let isAudio: Bool
  /// With no display, a video takes over the terminal.
  package let usesTerminal: Bool

  /// `setting` is `player` from config.json. Setting one says that it should play here, even over ssh.
  package init(setting: [String]?, isAudio: Bool, desktop: Desktop) throws(Refusal) {
    if setting == nil && desktop.isRemote { throw Refusal(reason: Words.overSSH, wantsNoPlayer: true) }
    words = setting ?? ["mpv"]
    self.isAudio = isAudio
    usesTerminal = !isAudio && !desktop.hasDisplay
    guard let program = words.first else { throw Refusal(reason: Words.noPlayer, wantsNoPlayer: true) }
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
  package func arguments(urls: [String]) -> [String] {
    guard isMPV else { return words + urls }
    var options: [String] = ["--quiet", "--idle=no", "--keep-open=no", MPV.connectionOption]
    if isAudio { options += ["--no-video", "--force-window=no", "--ytdl=no", "--cache-on-disk=no"] }
    if usesTerminal {
      options += ["--vo=tct", "--really-quiet", "--ytdl-format=best[height<=480]/bv[height<=480]+ba/best"]
    } else {
      options.append("--no-input-terminal")
      if !isAudio { options.append("--force-window=immediate") }
    }
    return words.prefix(1) + options + words.dropFirst() + ["--"] + urls
  }

  /// For the user's own files, where their settings of mpv hold as far as they can.
  func arguments(files: [Entry]) -> [String] {
    guard isMPV else { return words + files.map(\.address) }
    // Given a list, mpv would begin at whichever file it has a position of its own for.
    var options: [String] = ["--quiet", "--idle=no", "--playlist-start=0", MPV.connectionOption]
    options += usesTerminal ? ["--vo=tct", "--really-quiet"] : ["--no-input-terminal"]
    // A plain --start would hold for every later file too. No address starts with a dash.
    let entries: [String] = files.flatMap { file in
      var own: [String] = file.start.map { ["--start=\($0)"] } ?? []
      // The relay is no web page, and a drive at its far end may have to spin up.
      if file.isRelayed { own += ["--ytdl=no", "--http-proxy=", "--network-timeout=100"] }
      return if own.isEmpty { [file.address] } else { ["--{"] + own + [file.address, "--}"] }
    }
    return words.prefix(1) + options + words.dropFirst() + entries
  }

  /// mpv exits with 4, and others with 130, when the user presses Ctrl-C.
  package func hasFailed(_ outcome: ChildProcess.Outcome) -> Bool {
    outcome.status != 0 && outcome.status != (isMPV ? 4 : 130)
  }

  package func failure(toStart error: SystemError) -> String {
    "\(name) could not be started: \(error). Check \"player\" in config.json."
  }

  /// For the user's own file. `fileError` is what mpv said of it over its connection.
  func diagnose(_ outcome: ChildProcess.Outcome, fileError: String?) -> String {
    guard outcome.status <= 128 else { return "\(name) was ended by signal \(outcome.status - 128)." }
    guard let fileError else {
      return "\(name) could not play this (exit code \(outcome.status)).\(Self.complaint(in: outcome)) "
        + "Check \"player\" in config.json."
    }
    return "\(name) could not play the file: \(fileError). It may be damaged, or still being copied."
  }

  /// Says which program failed to play something from the web, and what to do.
  package func diagnose(_ outcome: ChildProcess.Outcome, desktop: Desktop, today: Day) async -> String {
    let said: String = Self.complaint(in: outcome)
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
    // Without --force, pipx leaves a stale copy as it is. YouTube needs the extras.
    let getting = "pipx install --force 'yt-dlp[default,deno]'"
    guard let version = await ChildProcess.run(["yt-dlp", "--version"], environment: desktop.environment) else {
      return "yt-dlp is not installed, and mpv needs it for YouTube. Install it: \(getting)"
    }
    guard version.status == 0 else { return "yt-dlp does not run. Install it again: \(getting)" }
    let number = String(version.output.trimmed.split(whereSeparator: \.isNewline).last?.prefix(10) ?? "")
    guard let built = Day(number.replacing(".", with: "-")), built.days(until: today) > staleDays else { return nil }
    return
      "yt-dlp \(number) is stale, the likely cause when YouTube will not play. Get a new one: \(getting)"
  }

  /// With a space before it. Empty if the player printed none.
  private static func complaint(in outcome: ChildProcess.Outcome) -> String {
    let line: Substring? = outcome.output.split(whereSeparator: \.isNewline).last {
      !$0.hasPrefix("Exiting")
        && ($0.lowercased().contains("error") || $0.lowercased().contains("fail") || $0.contains("Could not"))
    }
    return line.map { " It said: \(String($0.prefix(160)).singleLine)" } ?? ""
  }
}
