import Catalog
import Library
import Platform

/// A server's items as videos in folders, which is how the shelf has every place.
struct ServerListing {
  let place: VideoPlace

  func path(of file: ServerItem.File) -> String {
    let steps: [Substring] = file.path.pathSteps
    // Each video needs a folder.
    return place.prefix + "/" + (steps.count > 1 ? steps : ["."] + steps).joined(separator: "/")
  }

  /// With `isWhole`, whatever `known` has beyond these items is gone.
  func scan(of items: [ServerItem], isWhole: Bool, known: [String: FolderScan.Known]) -> FolderScan {
    var folders: [String: [String: FoundVideo]] = [:]
    for item in items {
      for file in item.files {
        let path: String = path(of: file)
        let folder: String = Files.folder(of: path)
        // Plex lists a file of two episodes twice.
        if let first = folders[folder]?[path.fileName] {
          let numbers: [Int] = first.numbers.episodes + (item.episode?.numbers ?? [])
          folders[folder]?[path.fileName]?.numbers.episodes = numbers.uniqued(by: \.self).sorted()
        } else {
          folders[folder, default: [:]][path.fileName] = video(of: item, file, in: folder)
        }
      }
    }
    var scan = FolderScan()
    if isWhole { scan.gone = known.keys.filter { folders[$0] == nil } }
    for path in folders.keys.sorted() {
      let videos: [FoundVideo] = folders.removeValue(forKey: path)?.values.sorted { $0.name < $1.name } ?? []
      let facts = FolderScan.Known(digest: videos.reduce(1) { $0 &+ Self.digest(of: $1) }, isMount: false)
      guard known[path] != facts else { continue }
      var folder = FolderScan.Folder(path: path, facts: facts, videos: videos, brokenLinks: [])
      folder.isPartial = !isWhole
      scan.changed.append(folder)
    }
    return scan
  }

  private func video(of item: ServerItem, _ file: ServerItem.File, in folder: String) -> FoundVideo? {
    guard let row = item.row else { return nil }
    var numbers = VideoNumbers()
    if let episode = item.episode {
      numbers.season = episode.season
      numbers.episodes = if episode.season == nil { [] } else { episode.numbers }
      numbers.absolute = if episode.season == nil { episode.numbers } else { [] }
      numbers.aired = if episode.numbers.isEmpty { episode.aired } else { nil }
    }
    var video = FoundVideo(
      name: path(of: file).fileName, size: file.size, modified: item.identity &+ (item.seconds ?? 0),
      reading: row.item, home: item.episode.map { "\(place.prefix)/show \($0.showID ?? "")" } ?? folder)
    video.otherIDs = row.otherIDs
    video.numbers = numbers
    video.part = file.part
    video.handle = ServerHandle(itemID: item.id, stream: file.stream)
    return video
  }

  private static func digest(of video: FoundVideo) -> Int {
    let facts: [String] = [
      video.name, video.home, String(video.size), String(video.modified), video.handle?.stream ?? "",
      video.handle?.itemID ?? "", "\(video.numbers.episodes) \(video.part ?? 0)",
    ]
    return Int(truncatingIfNeeded: facts.joined(separator: "\n").stableHash)
  }
}

extension ServerItem {
  /// The same for the same film or episode, whatever id and file it has.
  var identity: Int {
    let name: String =
      ["tmdb", "imdb", "tvdb"].lazy.compactMap { site in title.ids[site].map { site + $0 } }.first
      ?? "\(title.name) \(title.year ?? 0)"
    let part: String =
      episode.map { "\($0.season ?? -1) \($0.numbers.isEmpty ? $0.name ?? id : "\($0.numbers)")" } ?? ""
    return Int(truncatingIfNeeded: "\(name) \(part)".stableHash)
  }

  /// Its film or show, as the matcher takes one.
  var row: ImportRow? {
    let name: String = title.name.nonEmpty ?? files.first?.path.fileName ?? ""
    return ImportRow(videoNamed: name, year: title.year, kind: episode == nil ? .movie : .tv, ids: title.ids)
  }
}
