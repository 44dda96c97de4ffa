import Catalog
import Platform
import Settings

/// Asks for the user's region and streaming services, from TMDB's own lists.
struct ServiceSetup {
  private static let mostListed: Int = 24

  let workspace: Workspace
  let configPath: String

  /// It changes nothing unless something is typed.
  func run() async throws {
    let catalog: CatalogClient = workspace.catalog
    let present: String = catalog.setup.audience.region
    try Console.print("\nWhere to watch, for \"on my services\". This goes in \(configPath)")
    let regions: [Region] = try await catalog.regions()
    let typedRegion: String? = try ask("  Country (Enter keeps \(present)): ") { try Self.region($0, among: regions) }
    let region: String = typedRegion ?? present
    let offered: [String] = try await catalog.streamingServices(in: region)
    try list(offered)
    let mine: [String] = workspace.config.services
    let kept: String = if mine.isEmpty { "skips" } else { "keeps " + mine.joined(separator: ", ") }
    let typedServices: [String]? = try ask("  Yours, by number or name, with commas (Enter \(kept)): ") {
      try Self.services($0, among: offered, in: region)
    }
    guard typedRegion != nil || typedServices != nil else { return }
    let services: [String] = typedServices ?? mine
    _ = try SettingsFile.edit(configPath, with: SettingEdit.choosing(services, in: region))
    if region != present { try await workspace.library.forgetWhereToWatch() }
    try Console.print("  " + Words.chose(services, in: region))
  }

  private func list(_ offered: [String]) throws {
    for (number, name) in zip(1..., offered.prefix(Self.mostListed)) {
      let indent: String = if number < 10 { "   " } else { "  " }
      try Console.print("\(indent)\(number)  \(name)")
    }
    if offered.count > Self.mostListed { try Console.print("  and \(offered.count - Self.mostListed) more, by name") }
  }

  /// Nil for an empty line. It asks until the answer can be read.
  private func ask<Answer>(_ question: String, read: (String) throws -> Answer) throws -> Answer? {
    while true {
      Console.show(question)
      guard let typed = readLine()?.singleLine.nonEmpty else { return nil }
      do { return try read(typed) } catch { try Console.print("  \(error)") }
    }
  }

  private static func region(_ typed: String, among regions: [Region]) throws -> String {
    let code: String? = Audience.region(typed)
    if let code, regions.isEmpty { return code }
    let name: String? = Spelling.match(typed, in: regions.map(\.name))
    if let region = regions.first(where: { $0.code == code || $0.name == name }) { return region.code }
    // The message does not repeat what was typed, which may be a key that was pasted one question late.
    let nearName: String? = Spelling.nearMiss(for: typed, in: regions.map(\.name))
    guard let near = regions.first(where: { $0.name == nearName }) else {
      throw Failure("TMDB has no such country. Give its two letters, such as GB.")
    }
    throw Failure("TMDB has no such country. Did you mean \(near.name) (\(near.code))?")
  }

  private static func services(_ typed: String, among offered: [String], in region: String) throws -> [String] {
    guard typed.lowercased() != "none" else { return [] }
    let areNumbers: Bool = typed.allSatisfy { $0.isNumber || $0 == " " || $0 == "," }
    let pieces: [Substring] = typed.split { $0 == "," || (areNumbers && $0 == " ") }
    let words: [String] = pieces.compactMap { String($0).trimmed.nonEmpty }
    return try words.map { word in
      if let name = Console.choice(numbered: word, among: offered) { return name }
      if let name = offered.first(where: { StreamingService.key($0) == StreamingService.key(word) }) { return name }
      throw Failure(StreamingService.complaint(about: String(word.prefix(24)), among: offered, in: region) ?? "")
    }.uniqued(by: \.self)
  }
}
