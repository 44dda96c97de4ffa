import BlossomTUI
import Catalog
import Platform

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
    let region: String? = try ask("  Country (Enter keeps \(present)): ") { try Self.region($0, among: regions) }
    let offered: [String] = try await catalog.streamingServices(in: region ?? present)
    for (index, name) in offered.prefix(Self.mostListed).enumerated() {
      try Console.print("  \(index < 9 ? " " : "")\(index + 1)  \(name)")
    }
    if offered.count > Self.mostListed { try Console.print("  and \(offered.count - Self.mostListed) more, by name") }
    let mine: [String] = workspace.config.services
    let kept: String = mine.isEmpty ? "skips" : "keeps " + mine.joined(separator: ", ")
    let services: [String]? = try ask("  Yours, by number or name, with commas (Enter \(kept)): ") {
      try Self.services($0, among: offered, in: region ?? present)
    }
    guard region != nil || services != nil else { return }
    _ = try SettingsFile.edit(configPath, with: SettingEdit.choosing(services ?? mine, in: region ?? present))
    if let region, region != present { try await workspace.downloads.forgetWhereToWatch() }
    try Console.print("  " + Words.chose(services ?? mine, in: region ?? present))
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
    // What was typed may be a key, pasted one question late.
    let near: Region? = regions.first { $0.name == Spelling.nearMiss(for: typed, in: regions.map(\.name)) }
    throw Failure(
      "TMDB has no such country. "
        + (near.map { "Did you mean \($0.name) (\($0.code))?" } ?? "Give its two letters, such as GB."))
  }

  private static func services(_ typed: String, among offered: [String], in region: String) throws -> [String] {
    guard typed.lowercased() != "none" else { return [] }
    let areNumbers: Bool = typed.allSatisfy { $0.isNumber || $0 == " " || $0 == "," }
    let words: [String] = typed.split { $0 == "," || areNumbers && $0 == " " }.compactMap {
      String($0).trimmed.nonEmpty
    }
    return try words.map { word in
      if let number = Int(word), number > 0, let name = offered[safe: number - 1] { return name }
      if let name = offered.first(where: { StreamingService.key($0) == StreamingService.key(word) }) { return name }
      throw Failure(StreamingService.complaint(about: String(word.prefix(24)), among: offered, in: region) ?? "")
    }.uniqued(by: \.self)
  }
}
