import Catalog
import Settings

/// Asks each service that this set-up would use whether it answers, and whether it accepts its key.
@MainActor struct ServiceExam {
  let workspace: Workspace

  func findings() async -> [Finding] {
    let keyed: [Service] = Keys.Secret.allCases.map(\.service)
    let keyless: [Service] = workspace.catalog.services.filter {
      $0.keyPage == nil && Service.all.contains($0) && !$0.isBuiltIn
    }
    // All are asked at once, and reported in a fixed order.
    let checks: [Task<Finding, Never>] = (keyed + keyless).map { service in Task { await check(service) } }
    var findings: [Finding] = []
    for check in checks { findings.append(await check.value) }
    let reachesTMDB: Bool = findings.contains { $0.subject == Service.tmdb.name && $0.verdict == .fine }
    if reachesTMDB { findings += await streaming() }
    return findings
  }

  private func check(_ service: Service) async -> Finding {
    let catalog: CatalogClient = workspace.catalog
    let secret: Keys.Secret? = Keys.Secret.allCases.first { $0.service == service }
    let address: String = secret.flatMap(catalog.setup.keys.unusualAddress).map { " (at \($0))" } ?? ""
    guard let failure = await catalog.check(service) else {
      let success: String = if secret == nil { "answers" } else { "key accepted" }
      return Finding(.fine, service.name, success + address)
    }
    return switch failure.reason {
    case .notCached: Finding(.advice, service.name, "not asked, because of --offline")
    case .keyMissing: Finding(.advice, service.name, failure.description + address)
    default: Finding(.fault, service.name, failure.description + address)
    }
  }

  private func streaming() async -> [Finding] {
    let mine: [String] = workspace.config.services
    let region: String = workspace.catalog.setup.audience.region
    guard !mine.isEmpty else { return [] }
    do {
      let offered: [String] = try await workspace.catalog.streamingServices(in: region)
      let complaints: [String] = mine.compactMap { StreamingService.complaint(about: $0, among: offered, in: region) }
      guard complaints.isEmpty else {
        return complaints.map { Finding(.advice, "streaming", $0 + " Fix: blossom setup") }
      }
      return [Finding(.fine, "streaming", mine.joined(separator: ", "))]
    } catch {
      return [Finding(.advice, "streaming", "Not checked. \(error)")]
    }
  }
}
