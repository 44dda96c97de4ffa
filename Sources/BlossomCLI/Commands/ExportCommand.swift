import Formats
import Library
import Platform

extension Command {
  private static let formats: [String] = ExportFormat.allCases.map(\.rawValue)
  /// `chosenFormat` checks the value, since one wrong value needs advice of its own.
  private static let format: Option = .init(
    name: "format", value: Parameter(placeholder: formats.joined(separator: "|"), choices: formats),
    summary: "the format (json)")

  static let export: Command = .init(
    name: "export", summary: "print all of Downloads, or a calendar of what is coming", options: [format]
  ) { invocation in
    let chosen: ExportFormat = try chosenFormat(in: invocation)
    var library: LibraryStore = invocation.library
    await library.logWaitingPlaysAloud()
    if chosen == .ical { library = await Workspace.library(for: invocation, refreshing: .calendar) }
    let notes: [String] = try await library.export(as: chosen) { (bytes: Bytes) throws(SystemError) in
      try StandardStream.output.write(bytes)
    }
    for note in notes { Console.warn(note) }
  }

  private static func chosenFormat(in invocation: Invocation) throws(UsageError) -> ExportFormat {
    guard let name = invocation[format] else { return .json }
    if let known = ExportFormat(rawValue: name) { return known }
    guard name == "letterboxd" else {
      throw UsageError(Spelling.complaint(about: name, as: "value for --format", among: formats))
    }
    throw UsageError(
      "Letterboxd needs two files, since its main importer marks every film as seen. Use --format letterboxd-diary "
        + "for what you have watched, and --format letterboxd-watchlist for the rest.")
  }
}
