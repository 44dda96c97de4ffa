import Catalog
import Platform
import TestSupport
import Testing

/// What a package that uses `Catalog` must install, by the package manager's own reading of the manifest.
struct DependencyTests {
  private let root = Files.folder(of: #filePath) + "/../../.."

  @Test func catalogNeedsOnlyTheSystemPackagesThatItsManualNames() async throws {
    let scratch = try ScratchFolder()
    let dump = try await Program(
      ["swift", "package", "--scratch-path", scratch.path, "dump-package"], in: root,
      environment: ProcessInfo.processInfo.environment
    ).finish()
    withExtendedLifetime(scratch) {}
    try #require(dump.status == 0, "\(dump.errors)")
    let targets = try JSON(parsing: Bytes(dump.output.utf8))["targets"].list

    let needed = systemPackages(of: "Catalog", among: targets)
    #expect(needed.isDisjoint(with: ["libsqlite3-dev", "libarchive-dev"]))

    let manual = String(decoding: try Files.read(root + "/docs/catalog.md", limit: .max), as: UTF8.self)
    let command = try #require(manual.split(separator: "\n").first { $0.hasPrefix("apt install ") })
    #expect(needed == Set(command.split(separator: " ").dropFirst(2).map(String.init)))
  }

  private func systemPackages(of name: String, among targets: [JSON]) -> Set<String> {
    guard let target = targets.first(where: { $0["name"].string == name }) else {
      Issue.record("The manifest has no target \(name)")
      return []
    }
    var packages = Set(target["providers"].list.flatMap { $0["apt"].list.flatMap(\.list) }.compactMap(\.string))
    for dependency in target["dependencies"].list {
      let name = dependency.members.first?.value.list.first?.string ?? dependency.source
      packages.formUnion(systemPackages(of: name, among: targets))
    }
    return packages
  }
}
