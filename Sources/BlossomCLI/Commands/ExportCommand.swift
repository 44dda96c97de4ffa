import Catalog
import Library
import Platform

extension Command {
  private static let format: Option = .init(
    name: "format", value: .oneOf(ExportFormat.allCases.map(\.rawValue)), summary: "the format (json)")

  static let export: Command = .init(name: "export", summary: "print all of Downloads", options: [format]) {
    invocation in
    let library: LibraryStore = Workspace.downloads(for: invocation)
    let chosen: ExportFormat = invocation[format].flatMap(ExportFormat.init) ?? .json
    let notes: [String] = try await library.export(as: chosen) { (bytes: Bytes) throws(SystemError) in
      try StandardStream.output.write(bytes)
    }
    for note in notes { Console.warn(note) }
  }
}
