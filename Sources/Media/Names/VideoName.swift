import Catalog
import Platform

/// What a video's path says of it. The file need not exist.
package struct VideoName: Equatable, Sendable {
  package enum Kind: String, Sendable {
    case movie, episode
    /// A trailer, a sample or a bonus.
    case extra
    /// Not a video, or one that is hidden.
    case none
  }

  /// In bytes. No file system has a longer path.
  private static let lengthLimit: Int = 4096

  package internal(set) var kind: Kind
  package internal(set) var name: String?
  package internal(set) var year: Int?
  package internal(set) var season: Int?
  package internal(set) var episodes: [Int] = []
  /// Counted from the show's start, where the name gives no season or gives both.
  package internal(set) var absolute: [Int] = []
  /// The day of broadcast.
  package internal(set) var date: Day?
  /// By `tmdb`, `imdb` or `tvdb`.
  package internal(set) var ids: [String: String] = [:]
  /// Its number, if the film is in several files.
  package internal(set) var part: Int?
  /// These two are for a scan, which knows what lies beside an episode.
  private(set) var partOfEpisode: Int?
  private(set) var isBetweenEpisodes: Bool = false
  /// How far above an episode's own folder that of its whole show is, if it has one.
  private(set) var foldersUpToShow: Int?

  /// A number past `latestYear` is no year, as in `Blade Runner 2049`.
  package init(path: String, latestYear: Int) {
    let pieces: [Substring] = path.split(separator: "/").filter { $0 != "." && $0 != ".." }
    guard path.utf8.count <= Self.lengthLimit, let stem = VideoFiles.stem(ofVideoAt: pieces) else {
      kind = .none
      return
    }
    let folders: [Substring] = pieces.dropLast()
    // Those further up are where the user keeps things, and say nothing of the video.
    let near: [NameReading] = folders.suffix(3).reversed().map { NameReading(folder: $0, latestYear: latestYear) }
    let isInSeason = near.first?.numbers.season != nil
    let file = NameReading(file: stem, isInSeason: isInSeason, latestYear: latestYear)
    kind = .movie
    if file.numbers.namesEpisode || file.isSeason || near.first?.numbers.namesEpisode == true {
      readEpisode(file, in: near)
      let show: String? = name?.wordKey
      foldersUpToShow = near.firstIndex {
        $0.name?.wordKey == show && $0.numbers.season == nil && !$0.numbers.namesEpisode
      }
    } else {
      readFilm(file, in: near.first)
    }
    if VideoFiles.isExtra(file.words, in: folders, isEpisode: file.numbers.isCertain) { kind = .extra }
  }

  private mutating func readFilm(_ file: NameReading, in folder: NameReading?) {
    name = file.name
    year = file.year
    ids = file.ids
    part = file.part
    guard let folder, let folderName = folder.name, folder.year != nil || folder.isRelease || !folder.ids.isEmpty
    else { return }
    let own: String = name?.wordKey ?? ""
    let isAlike = own.hasPrefix(folderName.wordKey) || own.hasSuffix(folderName.wordKey)
    let isLabel = year == nil && (file.isCryptic || folder.isRelease && !file.isRelease)
    // A folder of sequels may be named after the first, and their years then differ.
    guard isLabel || isAlike && (year == folder.year || year == nil && own == folderName.wordKey) else { return }
    name = folderName
    year = folder.year
    ids.merge(folder.ids) { own, _ in own }
  }

  private mutating func readEpisode(_ file: NameReading, in folders: [NameReading]) {
    kind = .episode
    var source: NameReading = file
    // A download's file may have a random name, in a folder that has the real one.
    if let folder = folders.first, folder.numbers.namesEpisode, !file.numbers.isCertain, file.numbers.date == nil {
      source = folder
    }
    let numbers: EpisodeNumbers = source.numbers
    name = source.name
    year = source.year
    ids = file.ids
    partOfEpisode = file.partOfEpisode
    isBetweenEpisodes = source.isBetweenEpisodes
    date = numbers.date
    season = numbers.season ?? folders.prefix(2).lazy.compactMap(\.numbers.season).first
    episodes = if season == nil { [] } else { numbers.episodes }
    // In the folder of season 4, `401` is its first episode.
    if !numbers.isCertain, episodes.allSatisfy({ $0 > 100 && $0 / 100 == season }) {
      episodes = episodes.map { $0 % 100 }
    }
    absolute = if season == nil { numbers.episodes } else { numbers.absolute }
    let named: [NameReading] = folders.filter { $0.name != nil }
    let isBelowShow = folders.first?.numbers.season != nil
    guard let show = named.first(where: { $0.name?.wordKey == name?.wordKey }) ?? named.first else { return }
    let isAlike = show.name?.wordKey == name?.wordKey
    guard isAlike || name == nil || isBelowShow && (show.year != nil || !show.ids.isEmpty) else { return }
    name = show.name
    year = year ?? show.year
    // An id in an episode's own name may be that episode's.
    ids.merge(show.ids) { _, shows in shows }
  }
}
