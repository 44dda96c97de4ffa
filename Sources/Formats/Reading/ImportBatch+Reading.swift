import Library
import Platform

extension ImportBatch {
  /// Reads a file of any format that Blossom knows. `path` may also be a folder, or `/dev/stdin`.
  package init(contentsOf path: String, options: ImportOptions = .init()) throws(FileError) {
    let source: String = if path == "/dev/stdin" { "standard input" } else { path.fileName }
    self.init(try ImportFile.read(path, options: options), source: source)
  }

  init(_ file: ImportFile, source: String) {
    self.init(source: source)
    rows = file.rows
    lists = file.lists
    dismissals = file.dismissals
    looseEpisodes = file.looseEpisodes
    report.formats = file.formats
    report.rows = file.rowCount
    report.skipped = file.skipped
    report.unusedColumns = file.unusedColumns
    report.unusedFiles = file.unusedFiles
    report.notes = file.notes
    if file.hasGuessedScale {
      undoAdvice = "An import replaces no rating, so run blossom undo before you try another scale."
    }
  }
}
