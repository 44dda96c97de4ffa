import Catalog
import Platform

/// Tells which list a file of Trakt's holds. The entries do not say, so only the file's name can.
final class TraktLists {
  static let fields: Set<String> = ["name", "description", "ids"]

  private let reading: ExportReading
  /// The names of the lists, by Trakt's ids.
  private var names: [String: String] = [:]

  init(_ reading: ExportReading) { self.reading = reading }

  /// An element of `lists-lists.json`.
  static func describesList(_ json: JSON) -> Bool {
    json["name"].exists && json["ids"]["trakt"].exists && json["ids"]["slug"].exists
  }

  func add(_ json: JSON) throws {
    guard Self.describesList(json) else { throw SkippedRow("It is not a list.") }
    let id: String = json["ids"]["trakt"].cell
    guard names[id] == nil else { return }
    let description: String? = reading.note(json["description"].string)
    names[id] = try reading.addList(named: json["name"].cell, description: description, isNew: true)
  }

  /// Nil unless the file's name is that of a list other than the watchlist. `parts` are all of the export's files.
  func name(of part: ExportPart, among parts: [ExportPart]) throws -> String? {
    guard let own = Self.list(in: part.name) else {
      if part.name.hasPrefix("list-") {
        let words: [Substring] = part.name.prefix { $0 != "." }.split(separator: "-")
        return try reading.addList(named: words.dropFirst().joined(separator: " ").capitalisedFirst)
      }
      guard part.isNamed("favorites") else { return nil }
      return try reading.addList(named: "Favorites")
    }
    if let known = names[own.id] { return known }
    var words: [Substring] = own.words
    // A slug can end in a number too, so that is a page's only if there are other pages.
    let isPaged = parts.contains { $0 !== part && Self.list(in: $0.name)?.id == own.id }
    if isPaged, let last = words.last, Int(last) != nil { words.removeLast() }
    names[own.id] = try reading.addList(named: words.joined(separator: " ").capitalisedFirst, isNew: true)
    return names[own.id]
  }

  /// Reads `lists-list-ID-SLUG.json`, or the older `list-ID-SLUG.json`.
  private static func list(in name: String) -> (id: String, words: [Substring])? {
    let words: ArraySlice<Substring> = name.prefix { $0 != "." }.split(separator: "-").drop { $0 != "list" }.dropFirst()
    guard let id = words.first, Int(id) != nil else { return nil }
    return (String(id), Array(words.dropFirst()))
  }
}
