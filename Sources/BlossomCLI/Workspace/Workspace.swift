import Catalog
import Library
import Platform
import Settings
import Terminal

/// The settings, the catalogue and the library, as one command line sets them up.
struct Workspace: Sendable {
  let environment: [String: String]
  let paths: Paths
  let config: Config
  let catalog: CatalogClient
  let library: LibraryStore
  let warnings: [String]
  let optionsToPassOn: [String]

  init(_ invocation: Invocation) throws {
    try self.init(invocation, keys: Self.keys(for: invocation), config: Self.config(for: invocation))
  }

  init(_ invocation: Invocation, keys: Keys, config file: Config) throws {
    environment = invocation.environment
    paths = Paths(environment: environment)
    library = invocation.library
    optionsToPassOn = invocation.optionsToPassOn
    var config: Config = file
    if let theme = invocation[.theme].flatMap(ThemeChoice.init) { config.theme = theme }
    if let images = invocation[.images] { config.images = PictureProtocol(rawValue: images) }
    self.config = config
    warnings = keys.warnings + config.warnings

    var setup = CatalogClient.Setup()
    setup.keys = keys
    setup.use(library)
    setup.audience = Audience(environment: environment, language: config.language, region: config.region)
    setup.source = invocation[.source].flatMap(SourceChoice.init) ?? .auto
    setup.isOffline = invocation.has(.offline)
    setup.disk = DiskCache(folder: paths.cache)
    setup.certificates = environment["CURL_CA_BUNDLE"]?.nonEmpty ?? environment["SSL_CERT_FILE"]?.nonEmpty
    if let path = invocation[.log] {
      do { setup.log = try RequestLog(path: path) } catch { throw Failure("Can't write the log to \(path): \(error).") }
    }
    catalog = CatalogClient(setup)
  }

  /// For commands that print: the warnings go to standard error.
  static func reportingWarnings(_ invocation: Invocation) throws -> Workspace {
    let workspace = try Workspace(invocation)
    for warning in workspace.warnings { Console.warn(warning) }
    return workspace
  }

  static func keysPath(for invocation: Invocation) -> String {
    invocation[.keys] ?? Paths(environment: invocation.environment).keys
  }

  static func configPath(for invocation: Invocation) -> String {
    invocation[.config] ?? Paths(environment: invocation.environment).config
  }

  static func keys(for invocation: Invocation) throws(SettingsError) -> Keys {
    let file = try SettingsFile(path: keysPath(for: invocation), mustExist: invocation.has(.keys))
    return try Keys(file: file, environment: invocation.environment)
  }

  static func config(for invocation: Invocation) throws(SettingsError) -> Config {
    Config(file: try SettingsFile(path: configPath(for: invocation), mustExist: invocation.has(.config)))
  }

  /// Makes a change that saves its items if need be, and fetches a show's episodes first if it needs those.
  /// With `mustChange`, having nothing left to do is a failure.
  func make(_ change: Change, to found: [FoundItem], mustChange: Bool = false) async throws {
    let meter = ProgressMeter()
    let receipt: Receipt = try await library.apply(change, fetchingWith: catalog) {
      meter.announce("Fetching the episodes")
    }
    meter.clear()
    guard receipt.didChange || !mustChange else { throw Failure(receipt.summary) }
    try Console.conclude(receipt)
    guard receipt.didChange else { return }
    Console.offerToLink(receipt.lookalike, to: found)
    do {
      for detail in found.compactMap(\.detail) { try await library.refresh(detail.item.id, with: detail) }
    } catch {
      // The change is saved, and a script that saw a failure would make it again.
      Console.warn("That is saved, but its details are not. They are fetched while Blossom is open and online.")
    }
    await complete(found)
  }
}
