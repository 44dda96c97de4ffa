import Catalog
import Formats
import Library
import Platform
import Settings

extension Command {
  private static let dryRun: Option = .init(name: "dry-run", summary: "give the report, and change nothing")
  private static let profile: Option = .init(
    name: "profile", value: Parameter(placeholder: "NAME"), summary: "whose viewings to take from Netflix's file",
    isOnce: true)
  private static let columns: Option = .init(
    name: "columns", value: Parameter(placeholder: "FIELD=HEADER,…"), summary: "which column of your table holds what",
    isOnce: true)
  private static let encoding: Option = .init(
    name: "encoding", value: Parameter(placeholder: "NAME"),
    summary: "the file's encoding, such as windows-1250 (UTF-8)", isOnce: true)
  private static let dates: Option = .init(
    name: "dates", value: .oneOf(DateOrder.allCases.map(\.rawValue)),
    summary: "whether the day or the month is first in 01/02/2024", isOnce: true)
  private static let withDeleted: Option = .init(
    name: "with-deleted", summary: "also bring back what you have deleted since an earlier import")

  static let `import`: Command = .init(
    name: "import", summary: "add another tracker's export, as a file, ZIP or folder, or your own list",
    argument: .file,
    options: [dryRun, .json, profile, columns, encoding, dates, withDeleted]
  ) { invocation in
    var options = ImportOptions(
      profile: invocation[profile], columns: invocation[columns], encoding: try chosenEncoding(in: invocation),
      dateOrder: invocation[dates].flatMap(DateOrder.init))
    options.revivesDeleted = invocation.has(withDeleted)
    let workspace: Workspace = try Workspace.reportingWarnings(invocation)
    let lookup: CatalogClient? = if invocation.has(.offline) { nil } else { workspace.catalog }
    let importer = Importer(library: workspace.library, lookup: lookup)
    let isDryRun: Bool = invocation.has(dryRun)
    let path: String = if invocation.argument == "-" { "/dev/stdin" } else { invocation.argument }
    let report: ImportReport
    do {
      report = try await run(importer, path: path, options: options, isDryRun: isDryRun)
    } catch FileError.whichProfile(let names, nil) where Console.isInteractive && Files.isRereadable(path) {
      options.profile = try askForProfile(among: names)
      report = try await run(importer, path: path, options: options, isDryRun: isDryRun)
    }
    if invocation.has(.json) { return try Console.print(json: ImportJSON(report, isDryRun: isDryRun)) }
    try ImportAccount(report: report, isDryRun: isDryRun).print(overflowingInto: workspace.paths.importReport)
  }

  private static func chosenEncoding(in invocation: Invocation) throws(UsageError) -> TextEncoding {
    guard let name = invocation[encoding] else { return .utf8 }
    guard let known = TextEncoding(named: name) else {
      throw UsageError(
        "This system knows no encoding called \(name.quoted). Give one that iconv -l lists, such as windows-1250.")
    }
    return known
  }

  private static func run(_ importer: Importer, path: String, options: ImportOptions, isDryRun: Bool) async throws
    -> ImportReport
  {
    let meter = ProgressMeter()
    defer { meter.clear() }
    return try await importer.run(ImportBatch(contentsOf: path, options: options), dryRun: isDryRun) { meter.show($0) }
  }

  private static func askForProfile(among names: [String]) throws -> String {
    Console.show("The file has several profiles:\n")
    for (index, name) in names.enumerated() { Console.show("  \(index + 1)  \(name.singleLine)\n") }
    while true {
      Console.show("Which is yours? ")
      guard let answer = readLine()?.trimmed.nonEmpty else { throw Failure("Nothing was imported.") }
      if let name = names.first(where: { $0.folded == answer.folded }) { return name }
      if let name = Console.choice(numbered: answer, among: names) { return name }
      Console.show("Give its name, or a number from 1 to \(names.count).\n")
    }
  }
}

extension Files {
  /// A pipe can't be read a second time, once the question has been answered.
  fileprivate static func isRereadable(_ path: String) -> Bool { !path.hasPrefix("/dev/") && !path.hasPrefix("/proc/") }
}
