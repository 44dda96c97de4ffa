import Catalog
import Library
import Media
import Platform
import Settings

extension Command {
  private static let deleteCopy: Option = .init(name: "delete", summary: "delete the copies of it that Blossom made")

  static let copy: Command = .init(
    name: "copy", summary: "copy a film, an episode or a season from your server to this machine",
    argument: .id, secondArgument: .part("S2E4|S2|next"),
    options: [deleteCopy]
  ) { invocation in
    let part: Subject.Part = try Subject.Part(typed: invocation.secondArgument)
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let id: TypedID = try await NameFinder(invocation: invocation, scope: .owned, kind: part.kind).onlyID()
    let copier = Copier(workspace.keeper)
    try await workspace.keeper.catchUpWithCopies()
    guard !invocation.has(deleteCopy) else {
      let owned: OwnedTitle? = try await workspace.library.answer(OwnedItemQuery(id.itemID))
      let kept: [KeptCopy] = (part == .whole ? owned?.copies : owned?.copies(for: part))?.flatMap(\.kept) ?? []
      guard !kept.isEmpty else { throw Failure("Blossom has made no copy of that.") }
      try await copier.delete(kept)
      return try Console.print(Words.deleted(kept))
    }
    let title: OwnedTitle = try await workspace.copy(of: id, part).title
    let wanted: [OwnedCopy] = title.copies(for: part).filter { $0.place != .here }
    guard !wanted.isEmpty else { return try Console.print(Words.alreadyHere) }
    for copy in wanted where copy.canBeCopied || copy.kept.contains(where: \.isWhole) {
      try await copier.add(copy, of: title.item)
    }
    let meter = ProgressMeter()
    try await copier.run(insists: true) { news in
      if case .progress(let progress) = news {
        return meter.show("Copying \(progress.copy.name): \(progress.percent)%")
      }
      meter.clear()
      if case .trouble(let words, _) = news { Console.warn(words) }
    }
    let sources = Set<Int>(wanted.flatMap { $0.videos.map(\.key) + $0.kept.map(\.source) })
    let made: [KeptCopy] = try await workspace.library.keptCopies().filter { sources.contains($0.source) && $0.isWhole }
    for copy in made { try Console.print("Copied \(copy.name) to \(copy.path.singleLine)") }
    guard made.count >= wanted.flatMap(\.videos).count else {
      throw Failure("Not all of it was copied. Run this again to go on.")
    }
  }
}
