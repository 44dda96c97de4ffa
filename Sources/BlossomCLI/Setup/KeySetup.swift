import Catalog
import Platform
import Settings

/// Asks for each key in turn, and stores one as soon as its service accepts it.
struct KeySetup {
  private let invocation: Invocation
  private let path: String

  init(_ invocation: Invocation) {
    self.invocation = invocation
    path = Workspace.keysPath(for: invocation)
  }

  func run() async throws {
    let stored = try Keys(file: SettingsFile(path: path, mustExist: false), environment: [:])
    try Console.print(
      "Every key is free and optional. They go in \(path)\nWhat you type is not shown. Enter alone skips one.")
    var allWorked: Bool = true
    for secret in Keys.Secret.allCases {
      let service: Service = secret.service
      try Console.print("\n\(service.name), for \(secret.purpose)\n  Get one at \(service.keyPage ?? "")")
      if let address = stored.unusualAddress(for: secret) {
        try Console.print("  It will be sent to \(address), as \(path) says.")
      }
      allWorked = try await ask(for: secret, stored: stored) && allWorked
    }
    // A script gives only keys, so it is not asked about services and can't fail on them.
    if StandardStream.input.isTerminal { await chooseServices() }
    guard allWorked else { throw Failure("Not every key was stored. Run blossom setup to try again.") }
    try Console.print("\nDone. Start with: blossom")
  }

  private func chooseServices() async {
    do {
      let workspace = try Workspace(invocation)
      guard workspace.catalog.hasTMDB else { return }
      try await ServiceSetup(workspace: workspace, configPath: Workspace.configPath(for: invocation)).run()
    } catch {
      Console.warn("Your services are as they were. \(error)")
    }
  }

  /// False if a key was given and not stored.
  private func ask(for secret: Keys.Secret, stored: Keys) async throws -> Bool {
    let prompt: String = if stored.secrets[secret] == nil { "  Key: " } else { "  Key (Enter keeps the present one): " }
    while true {
      Console.show(prompt)
      let typed: String? = SecretInput.readLine()
      Console.show("\n")
      guard let key = Keys.secret(from: typed) else { return true }
      let catalog: CatalogClient = try Workspace(invocation, keys: stored, config: Config()).catalog
      do throws(SettingsError) {
        try await catalog.adopt(key, as: secret, storingIn: path)
      } catch {
        try Console.print("  Not stored. \(error)")
        // A script's next line is for the next service.
        guard StandardStream.input.isTerminal else { return false }
        continue
      }
      try Console.print("  \(secret.service.name) accepted it. Stored.")
      return true
    }
  }
}
