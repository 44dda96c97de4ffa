import Catalog
import Library
import Platform

extension Command {
  static let shift: Command = .init(
    name: "shift", summary: "say at which episode a season of an imported file starts", argument: .id,
    secondArgument: Parameter(placeholder: "S2 S1E25", count: .atLeastOne)
  ) { invocation in
    let words: [Substring] = invocation.secondArgument.lowercased().split(separator: " ", maxSplits: 1)
    guard words.count == 2, case .season(let season) = try Subject.Part(typed: String(words[0])),
      let start = EpisodeReference(String(words[1]))
    else {
      throw UsageError("Give the file's season, and then the episode that it starts at, such as: S2 S1E25")
    }
    let id: TypedID = try await NameFinder(invocation: invocation, scope: .saved, kind: .tv).onlyID()
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    guard let show = try await workspace.library.savedItems([id]).first else { return }
    try await workspace.make(.shiftSeason(show, season, startingAt: start), to: [])
  }
}
