import Glibc
import Platform

/// Lets a test of file permissions run as root, whom they do not bind. Tests share a process, so none may change its
/// user.
package enum Permissions {
  private static let marker: String = "BLOSSOM_TEST_WITHOUT_CAPABILITIES"

  package static var bindThisProcess: Bool { geteuid() != 0 || getenv(marker) != nil }

  /// Runs one test in a second process, which lacks the capabilities that let root pass over permissions.
  package static func runBound(test: String) async throws -> Finished {
    guard let tests = Files.realPath(of: "/proc/self/exe") else { throw SystemError() }
    let dropping = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]
    let testing = [tests, "--testing-library", "swift-testing", "--filter", test]
    return try await Program(dropping + testing, environment: [marker: "1"]).finish()
  }
}
