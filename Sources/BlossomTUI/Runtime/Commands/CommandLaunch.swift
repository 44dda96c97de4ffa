import Catalog
import Library
import Platform
import Settings

/// Why a command did not work for a title, as a sentence.
struct CommandFailure: Error {
  let reason: String
}

/// A command made ready for one title.
struct CommandLaunch: Sendable {
  let title: String
  let arguments: [String]
  /// What `show --json` prints.
  let input: Bytes

  init(_ command: UserCommand, for pick: Pick, backend: Backend) async throws(CommandFailure) {
    let described: DescribedItem
    title = pick.item.name.singleLine
    do {
      let whole = pick.item.ownDetail
      described = try await DescribedItem(pick.item, detail: whole, library: backend.library, catalog: backend.catalog)
      input = Bytes((try ItemReport.json(described.report) + "\n").utf8)
    } catch {
      throw CommandFailure(reason: "\(error)")
    }
    var arguments: [String] = []
    for template in command.arguments {
      let argument: String = try template.filled { (placeholder: Placeholder) throws(CommandFailure) -> String in
        if let value = placeholder.value(for: pick, described) { return value }
        throw CommandFailure(reason: Words.lacks(placeholder, described, command: command.name))
      }
      arguments.append(argument)
    }
    self.arguments = arguments
  }
}

extension Placeholder {
  /// Nil if the title has none.
  fileprivate func value(for pick: Pick, _ described: DescribedItem) -> String? {
    let item = described.item
    switch self {
    case .id: return item.id.description
    case .kind: return item.kind.rawValue
    // The name that the user saw. An argument ends at a NUL, so none may be in it.
    case .name: return pick.item.name.replacing("\0", with: " ")
    case .year: return (item.year ?? pick.item.year).map(String.init)
    case .tmdb: return (item.allIDs + pick.item.allIDs).first { $0.source == .tmdb }?.key
    case .imdb: return (item.allIDs + pick.item.allIDs).first { $0.source == .imdb }?.key
    case .url: return WebAddress.checked(item.url ?? pick.item.url)
    case .season: return Self.episode(of: pick, described.marks).map { String($0.season) }
    case .episode: return Self.episode(of: pick, described.marks)?.number.map(String.init)
    }
  }

  /// A season has no number of an episode.
  private static func episode(of pick: Pick, _ marks: Marks?) -> EpisodeReference? {
    switch pick.subject?.part {
    case .episode(let episode), .upToEpisode(let episode), .range(let episode, _): episode
    case .season(let season), .upToSeason(let season): EpisodeReference(season: season, number: nil)
    case .next: marks?.show?.next?.reference
    case .whole, nil: nil
    }
  }
}
