import Catalog
import Platform

/// Videos that are corrected together: a film's parts and versions, a show's episodes, or a season that fits nothing.
package struct VideoLot: Equatable, Sendable {
  package let videos: [Video]
  /// The name, year and kind that their paths give.
  package let reading: Item
  /// What they are taken for.
  package let title: Item?

  package var doubt: Doubt? { videos.first?.doubt }

  /// False if no name says which episode its file is.
  package var hasNumbers: Bool { videos.contains { !$0.numbers.clues.isEmpty } }

  package var hasSeveralEpisodes: Bool { Set(videos.map(\.numbers)).count > 1 }

  /// Its one file, or else the folder that holds them all.
  package var path: String {
    guard videos.count > 1 else { return videos.first?.path ?? "" }
    var folder: String = Files.folder(of: videos[0].path)
    while folder != "/" && !videos.allSatisfy({ $0.path.hasPrefix(folder + "/") }) { folder = Files.folder(of: folder) }
    return folder
  }

  /// Its card in Unmatched.
  package var card: Item {
    var card = Item(id: ItemID(forVideo: videos.first?.key ?? 0, kind: reading.kind), name: reading.name)
    card.year = reading.year
    card.picture = title?.picture
    card.note = path
    card.overview = [path.singleLine, doubt?.reason(forFiles: true)].compactMap(\.self).joined(separator: "\n")
    return card
  }
}

extension ItemID {
  private static let videoPrefix: String = "file_"

  /// Stands for the lot that a video is in. Nothing can be saved under it.
  init(forVideo key: Int, kind: Kind) { self.init(.local, kind, Self.videoPrefix + String(key)) }

  /// Nil unless it stands for files.
  package var videoKey: Int? {
    guard source == .local, key.hasPrefix(Self.videoPrefix) else { return nil }
    return Int(key.dropFirst(Self.videoPrefix.count))
  }
}

extension Item {
  /// Whether it is the card of a lot, and no title.
  package var isFiles: Bool { id.videoKey != nil }
}

extension Doubt {
  package func reason(forFiles: Bool) -> String {
    if forFiles && self == .unplaced { "Its name fits no episode of the show." } else { reason }
  }
}
