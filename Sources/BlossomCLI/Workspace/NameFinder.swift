import Catalog
import Library
import Platform

/// Turns the names that a command is given into ids. It never chooses between titles that fit about equally.
struct NameFinder {
  private static let mostListed: Int = 8

  let invocation: Invocation
  /// With `both`, the services are asked about a name that is none of the user's own.
  var scope: OwnTitles = .both
  /// Nil for a film or a show.
  var kind: Kind?
  /// Whether the only title that holds the typed words will do, as where nothing is changed.
  var takesLikeness: Bool = false
  var passesOverOwn: Bool = false

  func ids() async throws -> [TypedID] {
    let arguments: [TitleArgument] = try invocation.titleArguments()
    var ids: [TypedID] = []
    var faults: [String] = []
    for argument in arguments {
      do { ids.append(try await id(of: argument)) } catch let failure as Failure { faults.append(failure.description) }
    }
    guard faults.isEmpty else { throw Failure(faultReport(faults, of: arguments.count)) }
    return ids.uniqued(by: \.self)
  }

  func onlyID() async throws -> TypedID {
    let all: [TypedID] = try await ids()
    guard let only = all.only else {
      throw UsageError("blossom \(invocation.command.name) takes one title, and was given \(all.count).")
    }
    return only
  }

  func id(of argument: TitleArgument) async throws -> TypedID {
    switch argument {
    case .id(let id): id
    case .tvdb(let key): .item(try await show(withTVDBKey: key).id)
    case .name(let text): .item(try await title(named: TypedName(text, kind: kind, today: Day(localAt: Date()))).id)
    }
  }

  private func show(withTVDBKey key: String) async throws -> Item {
    if let saved = try await invocation.library.answer(TVDBShowQuery(key: key)) { return saved }
    guard let show = try await Workspace(invocation).catalog.shows(withTVDBID: key)?.first else {
      throw Failure("No show was found under tvdb:tv:\(key).")
    }
    return show
  }

  private func title(named name: TypedName) async throws -> Item {
    var own = TypedName.Titles()
    if !passesOverOwn { own = try await invocation.library.answer(NamedTitlesQuery(name, among: scope)) }
    if own.named.isEmpty && scope == .owned {
      try await Workspace(invocation).catchUpWithFolders()
      own = try await invocation.library.answer(NamedTitlesQuery(name, among: scope))
    }
    guard own.named.isEmpty else { return try only(of: own.named, name) }
    var found = TypedName.Titles()
    var cause: String = absence(of: name)
    if scope == .both {
      do {
        let answer: TypedName.Titles? = try await name.titles(from: Workspace(invocation).catalog)
        if answer != nil { cause = "No \(kind == .tv ? "show" : "film or show") is called \(name.text.quoted)." }
        found = answer ?? found
      } catch let error as CatalogError {
        cause += " \(error)"
      }
    }
    // Someone who has saved Dune: Part Two may well mean that by "dune".
    let rivals: [Item] = own.alike.filter { rival in
      rival.name.folded.hasPrefix(name.text.folded + ":") && !found.named.map(\.id).contains(rival.id)
    }
    guard found.named.isEmpty else { return try only(of: rivals + found.named, name) }
    if takesLikeness, let only = own.alike.only { return only }
    if UInt32(name.text) != nil { cause += " An id looks like tmdb:movie:\(name.text)." }
    let alike: [Item] = (own.alike + found.alike).uniqued(by: \.id)
    throw Failure(alike.isEmpty ? cause : "\(cause) Did you mean one of these?\(Self.lines(for: alike))")
  }

  private func absence(of name: TypedName) -> String {
    let noun: String = if kind == .tv { "show" } else { "title" }
    let place: String = if scope == .owned { "that you have a file of" } else { "in Downloads" }
    return "No \(noun) \(place) is called \(name.text.quoted)."
  }

  private func only(of titles: [Item], _ name: TypedName) throws(Failure) -> Item {
    if let only = titles.only { return only }
    let advice: String = if name.year == nil { "Add the year, or give the id" } else { "Give the id" }
    throw Failure("\(name.text.quoted) fits several titles. \(advice):\(Self.lines(for: titles))")
  }

  private static func lines(for titles: [Item]) -> String {
    let shown: [Item] = Array(titles.prefix(mostListed))
    let width: Int = shown.map(\.id.description.count).max() ?? 0
    let lines: [String] = shown.map { "\n  \($0.id.description.asColumn(width: width + 2))\($0.nameAndYear)" }
    return lines.joined() + (titles.count > shown.count ? "\n  and \(titles.count - shown.count) more" : "")
  }
}
