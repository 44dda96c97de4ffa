import Catalog
import Library
import Media
import Platform
import Settings

/// The full-screen app, and all that it is given to work with.
package struct App: Sendable {

  let config: Config
  let catalog: CatalogClient
  let library: LibraryStore
  let environment: [String: String]
  /// What is wrong with the settings.
  let warnings: [String]
  /// For a Blossom that goes on following a film after this one has ended.
  let optionsToPassOn: [String]
  /// What a typed path starts from.
  var workingFolder: String = Environment.workingFolder

  package init(
    config: Config, catalog: CatalogClient, library: LibraryStore, environment: [String: String], warnings: [String],
    optionsToPassOn: [String] = []
  ) {
    self.optionsToPassOn = optionsToPassOn
    self.config = config
    self.catalog = catalog
    self.library = library
    self.environment = environment
    self.warnings = warnings
  }

  var lastSearchPath: String { Paths(environment: environment).lastSearch }
  var lastViewPath: String { Paths(environment: environment).lastView }

  var keeper: FileKeeper { keeper(of: library) }

  func keeper(of library: LibraryStore) -> FileKeeper {
    FileKeeper(library: library, catalog: catalog, config: config, environment: environment)
  }

  var syncTarget: SyncTarget? { config.syncTarget(environment: environment).flatMap { maySync(with: $0) ? $0 : nil } }

  /// `--offline` promises to use no network, and a folder needs none.
  func maySync(with target: SyncTarget) -> Bool {
    if case .host = target { !catalog.setup.isOffline } else { true }
  }

  /// Runs until it is quit or its terminal goes. Throws if the terminal will not do, or a change was not saved.
  @MainActor package func run(_ start: Start) async throws {
    let host = try SystemHost(for: self)
    try await Runtime(self, start: start, host: host, time: .system, seed: .random(in: 0 ... .max)).run()
  }
}
