import Catalog
import Platform

/// What became of an import's rows. Each row is counted in exactly one of the first four.
package struct ImportReport: Equatable, Sendable {
  package struct Skip: Equatable, Sendable {
    /// Its name inside a ZIP.
    package var file: String?
    package var line: Int
    package var reason: String

    package init(file: String? = nil, line: Int, reason: String) {
      (self.file, self.line, self.reason) = (file, line, reason)
    }
  }

  package var added: Int
  /// Saved before, or met earlier in the file. Dates and ratings that were missing are filled in.
  package var alreadyThere: Int
  /// Kept under their own name, to be matched later.
  package var unmatched: Int
  package var skipped: [Skip]
  package var notes: [String]

  package init(added: Int = 0, alreadyThere: Int = 0, unmatched: Int = 0, skipped: [Skip] = [], notes: [String] = []) {
    (self.added, self.alreadyThere, self.unmatched) = (added, alreadyThere, unmatched)
    (self.skipped, self.notes) = (skipped, notes)
  }
}

/// Why an import did not run to its end. `description` names the cause and the fix.
package enum ImportError: Error, Equatable, CustomStringConvertible {
  case cannotRead(path: String, SystemError)
  case tooLarge, tooManyRows
  case notAList, noTitleColumn, noListsInArchive
  case brokenArchive(String)
  case brokenJSON(String)
  case newerExport
  case ambiguousDate(String, file: String?, line: Int)
  case store(StoreError)
  case interrupted

  package var description: String {
    switch self {
    case .cannotRead(let path, let error): "Can't read \(path.singleLine): \(error). Check the name of the file."
    case .tooLarge: "An import can hold at most 50 MiB, unzipped. Split the file."
    case .tooManyRows: "An import can hold at most 200,000 rows. Split the file."
    case .notAList:
      "This is not a list of titles. Give an export from Letterboxd, IMDb or Blossom, or a text file of one title a line."
    case .noTitleColumn:
      "No column is headed Title or Name. Add a first line that names the columns, such as Title,Year."
    case .noListsInArchive:
      "This ZIP holds no watchlist.csv, watched.csv, ratings.csv or diary.csv. If it is a spreadsheet, save it as CSV."
    case .brokenArchive(let cause): "The ZIP can't be read (\(cause.singleLine)). Download it again, or unzip it first."
    case .brokenJSON(let cause):
      "This is not a whole Blossom export: \(cause.singleLine). Make one with: blossom export"
    case .newerExport: "This export was made by a newer Blossom. Update Blossom to import it."
    case .ambiguousDate(let text, let file, let line):
      "\(ImportFile.place(file, line)): the date \(text.quoted) could have its day or its month first, and the other "
        + "dates don't settle it. Save the dates as year-month-day."
    case .store(let error): "\(error) Run the import again to finish it."
    case .interrupted: "The import was interrupted. What it had saved is kept: run it again to finish."
    }
  }
}

extension String {
  /// Short, safe to print, and in quotes.
  var quoted: String { "“\(String(unicodeScalars.prefix(60)).singleLine)”" }
}
