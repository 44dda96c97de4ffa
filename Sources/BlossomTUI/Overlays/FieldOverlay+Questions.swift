import Catalog
import Library
import Platform
import Settings

/// The things that are asked for in one line.
extension FieldOverlay {
  init(renamingList name: String) {
    var field = TextField(name, limit: ListName.limit)
    field.selectAll()
    self.init(title: "Rename \(name)", prompt: "A new name", verb: "rename", field: field) { text, context in
      let typed = text.singleLine.trimmed
      let others: [ListSummary] = context.library.status?.lists.filter { $0.name != name } ?? []
      guard !typed.isEmpty else { return "A list needs a name." }
      guard !others.contains(where: { $0.name.folded == typed.folded }) else { return "Another list has that name." }
      context.apply(.list(name, .rename(to: typed)))
      return nil
    }
  }

  static var addingFolder: FieldOverlay {
    let field = TextField(limit: 4096)
    return FieldOverlay(
      title: "Add a folder of videos", prompt: "~/Videos, or nas:/srv/media over ssh", verb: "add", field: field
    ) {
      text, context in
      let folder: String = text.trimmed.nonEmpty ?? "~/Videos"
      context.effects.append(.addFolder(folder))
      context.show(Notice(text: Words.lookingThrough(folder), isLong: true))
      return nil
    }
  }

  /// For files whose names do not say which episodes they are, or say it wrongly.
  init(placing lot: VideoLot) {
    let first: String = lot.videos.map(\.path).min()?.fileName ?? ""
    let prompt: String = if lot.videos.count == 1 { "Such as S2E4" } else { "Such as S2E1. The others follow it" }
    self.init(title: "Which episode is \(first)?", prompt: prompt, verb: "place", field: TextField()) { text, context in
      guard let episode = EpisodeReference(text) else { return "Write it like S2E4, or S0E1 for a special." }
      context.apply(.files(.place(lot, startingAt: episode)))
      return nil
    }
  }
}
