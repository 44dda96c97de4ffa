import Catalog
import Library
import Media
import Platform

/// Asks each of the user's hosts and media servers whether it is there, and takes the sign-in.
struct PlacesExam {
  let workspace: Workspace

  func findings() async -> [Finding] {
    let folders: [String] = workspace.config.hostFolders
    let servers: [ServerAccount] = workspace.catalog.setup.keys.servers
    guard !workspace.catalog.setup.isOffline else {
      return (folders + servers.map(\.name)).map { Finding(.advice, "server", "\($0) is not asked with --offline.") }
    }
    let exams: [Task<Finding, Never>] =
      folders.map { folder in Task { await finding(of: folder) } }
      + servers.map { account in Task { await finding(of: account) } }
    var findings: [Finding] = []
    for exam in exams { findings.append(await exam.value) }
    return findings
  }

  private func finding(of folder: String) async -> Finding {
    let place = VideoPlace(ofPath: folder)
    let host = SSHHost(String(place.prefix.dropLast()), environment: workspace.environment)
    do {
      _ = try await Threads.run { try host.wholePath(of: place.ownPath(folder), while: $0) }
      return Finding(.fine, "folder", folder)
    } catch {
      return Finding(.fault, "folder", "\(error)")
    }
  }

  private func finding(of account: ServerAccount) async -> Finding {
    let server: any MediaServer = workspace.keeper.link.server(for: account)
    do {
      var count = 0
      for section in try await server.survey().sections {
        count += try await server.page(of: section, .newest, from: 0, count: 1).total ?? 0
      }
      return Finding(.fine, account.kind.name, "\(account.name), at \(account.address), has \(counted(count, "video"))")
    } catch {
      return Finding(.fault, account.kind.name, error.description)
    }
  }
}
