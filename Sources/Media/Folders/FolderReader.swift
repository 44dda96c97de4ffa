import Catalog
import Library
import Platform

/// Reads what the videos of one folder are, from their paths and `.nfo` files.
struct FolderReader {
  struct Outcome {
    /// Extras are left out.
    var videos: [FoundVideo] = []
    var problems: [String] = []
  }

  let latestYear: Int
  var tree: any FileTree = LocalTree()

  /// `files` are the folder's videos and `.nfo` files, and `root` is the folder that the user named.
  func read(_ files: [(name: String, facts: FileFacts)], in folder: String, root: String) -> Outcome {
    let videos = files.filter { VideoFiles.isVideo($0.name) }.sorted { $0.name < $1.name }
    let names: [VideoName] = videos.map { name(of: $0.name, in: folder, isRoot: folder == root) }
    let films = Set<String?>(names.filter { $0.kind == .movie }.map(\.name))
    let hasInfoFiles: Bool = files.count > videos.count
    var outcome = Outcome()
    var showIDs: [String: String]?
    for (file, var name) in zip(videos, names) where name.kind == .movie || name.kind == .episode {
      if let part = name.partOfEpisode, names.contains(where: { $0.isAnotherPart(of: name) }) { name.part = part }
      let path: String = folder + "/" + file.name
      do throws(InfoFile.Failure) {
        if name.ids.isEmpty && name.kind == .episode {
          if showIDs == nil { showIDs = try InfoFile.ids(forVideoAt: path, isEpisode: true, in: tree) }
          name.ids = showIDs ?? [:]
        } else if name.ids.isEmpty && hasInfoFiles {
          name.ids = try InfoFile.ids(forVideoAt: path, isEpisode: false, hasOwnFolder: films.count == 1, in: tree)
        }
      } catch {
        outcome.problems.append(error.description)
      }
      if let video = FoundVideo(file.name, file.facts, name, in: folder, root: root) { outcome.videos.append(video) }
    }
    return outcome
  }

  /// A folder that the user names is a collection, even if it is called Shorts.
  private func name(of file: String, in folder: String, isRoot: Bool) -> VideoName {
    let name = VideoName(path: folder + "/" + file, latestYear: latestYear)
    guard isRoot && name.kind == .extra else { return name }
    return VideoName(path: folder.fileName + "/" + file, latestYear: latestYear)
  }
}

extension FoundVideo {
  fileprivate init?(_ file: String, _ facts: FileFacts, _ given: VideoName, in folder: String, root: String) {
    var name = given
    // It must still be listed, for the user to say what it is.
    if name.row == nil { name.name = file.singleLine }
    guard let row = name.row else { return nil }
    var home: String = folder
    if name.kind == .episode {
      home =
        name.foldersUpToShow.map { steps in (0..<steps).reduce(folder) { path, _ in Files.folder(of: path) } } ?? root
    }
    self.init(name: file, size: facts.size, modified: facts.modified, reading: row.item, home: home)
    otherIDs = row.otherIDs
    part = name.part
    numbers.season = name.season
    // The user must say which episode it is.
    guard !name.isBetweenEpisodes else { return }
    numbers.episodes = name.episodes
    numbers.absolute = name.absolute
    numbers.aired = name.date
  }
}

extension VideoName {
  fileprivate func isAnotherPart(of other: VideoName) -> Bool {
    partOfEpisode != nil && partOfEpisode != other.partOfEpisode && name == other.name && season == other.season
      && episodes == other.episodes && absolute == other.absolute && date == other.date
  }
}
