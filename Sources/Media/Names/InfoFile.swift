import Catalog
import Platform

/// The `.nfo` file that media servers keep beside a video. Only its ids are read.
package enum InfoFile {
  package struct Failure: Error, Equatable, CustomStringConvertible {
    let path: String
    let cause: SystemError

    package var description: String {
      let reason: String = if cause == .fileTooLarge { "it is over 1 MiB" } else { cause.description }
      return "\(path.singleLine) was not read: \(reason). Its video goes by its name."
    }
  }

  static let sizeLimit: Int = 1 << 20
  private static let sites: [String] = ["tmdb", "imdb", "tvdb"]

  /// Those of the first file that has any. An episode's own file has that episode's ids, so only its show's is read.
  /// A folder's `movie.nfo` says nothing of a film that shares that folder with others.
  static func ids(forVideoAt path: String, isEpisode: Bool, hasOwnFolder: Bool = true, in tree: any FileTree)
    throws(Failure)
    -> [String: String]
  {
    let folder: String = Files.folder(of: path)
    var candidates: [String] = [folder + "/tvshow.nfo"]
    if !isEpisode {
      candidates = [String(path[..<(path.lastIndex(of: ".") ?? path.endIndex)]) + ".nfo"]
      if hasOwnFolder { candidates.append(folder + "/movie.nfo") }
    } else if try read(candidates[0], in: tree) == nil {
      candidates.append(folder + "/../tvshow.nfo")
    }
    for candidate in candidates {
      guard let contents = try read(candidate, in: tree) else { continue }
      let found: [String: String] = ids(in: contents, kind: isEpisode ? .tv : .movie)
      if !found.isEmpty { return found }
    }
    return [:]
  }

  /// It may be XML, any text with a link in it, or XML with a link after it.
  package static func ids(in contents: Bytes, kind: Kind) -> [String: String] {
    var found: [String: String] = [:]
    var type: String?
    var isXML = false
    // What stands before any damage still counts.
    _ = XMLReading.read(contents, textLimit: 100) { path, attributes in
      isXML = true
      type = attributes["type"]?.lowercased()
      return path.first == (kind == .tv ? "tvshow" : "movie")
    } end: { path, text in
      // Deeper down are the ids of actors and collections. A bare `id` may be any site's.
      guard path.count == 2 else { return true }
      let site: String? = if path[1] == "uniqueid" { type } else { sites.first { path[1] == $0 + "id" } }
      if let site, isValid(text.trimmed, at: site) { found[site] = found[site] ?? text.trimmed }
      return true
    }
    guard found.isEmpty else { return found }
    var text: Substring = String(decoding: contents, as: UTF8.self)[...]
    // A link inside the XML may be to any film that its plot mentions.
    if isXML, let end = text.lastIndex(of: ">") { text = text[end...].dropFirst() }
    let links: [Link] = text.split(whereSeparator: \.isWhitespace).compactMap { Link(String($0)) }
    let imdb: [String] = links.compactMap { if case .imdb(let key) = $0 { key } else { nil } }
    let tmdb: [String] = links.compactMap { link in
      if case .title(let id) = link, id.source == .tmdb, id.kind == kind { id.key } else { nil }
    }
    found["imdb"] = imdb.uniqued(by: \.self).only
    found["tmdb"] = tmdb.uniqued(by: \.self).only
    return found
  }

  private static func read(_ path: String, in tree: any FileTree) throws(Failure) -> Bytes? {
    do { return try tree.read(path, limit: sizeLimit) } catch { throw Failure(path: path, cause: error) }
  }

  private static func isValid(_ id: String, at site: String) -> Bool {
    if site == "imdb" { Link.isIMDbID(id) } else { sites.contains(site) && UInt32(id) ?? 0 > 0 }
  }
}

extension VideoName {
  /// An id in the path comes first.
  package mutating func readInfoFile(besideVideoAt path: String) throws(InfoFile.Failure) {
    guard ids.isEmpty, kind == .movie || kind == .episode else { return }
    ids = try InfoFile.ids(forVideoAt: path, isEpisode: kind == .episode, in: LocalTree())
  }
}
