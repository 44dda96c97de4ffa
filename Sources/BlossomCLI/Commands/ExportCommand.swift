import Catalog
import Library
import Platform

extension Command {
  private static let format: Option = .init(
    name: "format", value: .oneOf(ExportFormat.allCases.map(\.rawValue)), summary: "the format (json)")

  static let export: Command = .init(
    name: "export", summary: "print all of Downloads, or a calendar of what is coming", options: [format]
  ) { invocation in
    let chosen: ExportFormat = invocation[format].flatMap(ExportFormat.init) ?? .json
    var library: LibraryStore = invocation.library
    if chosen == .ical { library = await Workspace.downloads(for: invocation, refreshing: .calendar) }
    let notes: [String] = try await library.export(as: chosen) { (bytes: Bytes) throws(SystemError) in
      try StandardStream.output.write(bytes)
    }
    for note in notes { Console.warn(note) }
  }
}
