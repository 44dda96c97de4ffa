import Catalog
import Library
import Platform

extension Command {
  private static let format: Option = Option(
    name: "format", value: .oneOf(ExportFormat.allCases.map(\.rawValue)), summary: "the format (json)")

  static let export: Command = Command(name: "export", summary: "print all of Downloads", options: [format]) {
    invocation in
    let notes: [String] = try await Workspace.downloads(for: invocation).export(
      as: invocation[format].flatMap(ExportFormat.init) ?? .json
    ) {
      (bytes: Bytes) throws(SystemError) in try Files.write(bytes, to: STDOUT_FILENO)
    }
    for note in notes { Console.warn(note) }
  }
}
