import Catalog
import Platform

/// What surrounds Blossom: a desktop, a bare terminal or the far end of ssh.
package struct Desktop: Sendable {
  package let environment: [String: String]

  package init(environment: [String: String]) { self.environment = environment }

  package var isRemote: Bool { isSet("SSH_CONNECTION") || isSet("SSH_TTY") || isSet("SSH_CLIENT") }
  package var hasDisplay: Bool { isSet("DISPLAY") || isSet("WAYLAND_DISPLAY") }

  package func has(_ program: String) -> Bool { ChildProcess.locate(program, in: environment["PATH"]) != nil }

  /// False if there is no browser, or it gave up.
  package func browse(_ url: String) async -> Bool {
    let chosen: [String] =
      environment["BROWSER"]?.split(separator: ":").first?.split(separator: " ").map(String.init) ?? []
    guard let url = WebAddress.checked(url), !chosen.isEmpty || hasDisplay && !isRemote else { return false }
    var command: [String] = chosen.filter { $0 != "%s" }
    if chosen.isEmpty { command = ["xdg-open"] }
    guard let browser = try? ChildProcess(command + [url], environment: environment, attachment: .independent) else {
      return false
    }
    return await browser.outcome().status == 0
  }

  private func isSet(_ variable: String) -> Bool { environment[variable]?.nonEmpty != nil }
}
