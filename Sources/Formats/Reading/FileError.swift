import Catalog
import Platform

/// Why a file can't be imported. `description` names the cause and the fix.
package enum FileError: Error, Equatable, CustomStringConvertible {
  case cannotRead(path: String, SystemError)
  case tooLarge, tooManyRows, tooManyLists, tooManyFiles
  case undecodable(file: String?, TextEncoding.Fault)
  case notText, notAList, noListsInArchive
  case unclear(file: String?, UnclearFile)
  case columns(ColumnProblem)
  case brokenArchive(String)
  case noLibarchive
  case brokenJSON(String)
  case brokenSpreadsheet
  case unreadFormat(UnreadFormat)
  /// Another service's JSON.
  case brokenExport(file: String?, JSON.Fault)
  case newerExport
  /// The file holds several people's viewings, and `asked` names none of them.
  case whichProfile(among: [String], asked: String?)
  case ambiguousDate(String, file: String?, line: Int)

  package var description: String {
    switch self {
    case .cannotRead(let path, let error): "Can't read \(path.singleLine): \(error). Check the name of the file."
    case .tooLarge: "An import can hold at most 200 MiB, unzipped. Split the file."
    case .tooManyRows: "An import can hold at most 500,000 rows. Split the file."
    case .tooManyLists: "An import can hold at most 2,000 lists. Split the file."
    case .tooManyFiles: "An import can hold at most 20,000 files. Give the export's own folder or ZIP."
    case .undecodable(let file, let fault):
      "\(file ?? "The file") \(fault) Nothing was imported. Save it as UTF-8, or give its encoding with --encoding, "
        + "such as windows-1252 (Western), windows-1250 (Central European) or windows-1251 (Cyrillic)."
    case .notText:
      "This is not a text file. Save the list as CSV or text, in UTF-8. If it is UTF-16 with no byte-order mark, "
        + "give --encoding utf-16le or utf-16be."
    case .notAList:
      "This is not a list of titles. Give a service's export, a table, or a text file of one title a line."
    case .unclear(let file, let doubt): "\(file ?? "The file") \(doubt) Nothing was imported."
    case .columns(let problem): problem.description
    case .noListsInArchive:
      "No file in it is an export that Blossom knows. Give the one file to import."
    case .brokenArchive(let cause): "The ZIP can't be read (\(cause.singleLine)). Download it again, or unzip it first."
    case .noLibarchive: "A ZIP or .xlsx file needs libarchive, which is missing. \(LateLibrary.archive.remedy)"
    case .brokenJSON(let cause):
      "This is not a whole Blossom export, nor a service's that Blossom knows: \(cause.singleLine). Export it again."
    case .brokenSpreadsheet: "The spreadsheet is damaged. Save it again, as .xlsx or CSV."
    case .unreadFormat(let format): format.description
    case .brokenExport(let file, let fault):
      "\(file ?? "The file") \(Self.cause(fault)). Nothing was imported. Export it again, or leave that file out."
    case .newerExport: "This export was made by a newer Blossom. Update Blossom to import it."
    case .whichProfile(let names, let asked):
      (asked.map { "There is no profile called \($0.quoted). " } ?? "")
        + "The file has \(names.prefix(20).map(\.quoted).joined(separator: ", ")). Choose one with --profile NAME."
    case .ambiguousDate(let text, let file, let line):
      "\(file.map { "\($0), line" } ?? "Line") \(line): the date \(text.quoted) could have its day or its month first, "
        + "and the other dates don't settle it. Say which with --dates dmy or --dates mdy."
    }
  }

  init(reading path: String, _ error: SystemError) {
    self = error == .fileTooLarge ? .tooLarge : .cannotRead(path: path, error)
  }

  private static func cause(_ fault: JSON.Fault) -> String {
    switch fault {
    case .malformed(let line): "is cut short or damaged at line \(line)"
    case .nestedTooDeep: "is nested more than 64 deep"
    case .tooManyValues: "has an item that is too large"
    }
  }
}

/// A file whose contents fit several meanings, under a name that does not say which. A pipe has no name at all.
package enum UnclearFile: Equatable, Sendable, CustomStringConvertible {
  case letterboxdFilms, traktList, traktHidden, titlesAndDates

  /// Goes on from the file's name, with the cause and the fix.
  package var description: String {
    switch self {
    case .letterboxdFilms:
      "could be Letterboxd's watched films, watchlist or likes, and only its name can say which. Import it as a file "
        + "named watched.csv, watchlist.csv or likes.csv."
    case .traktList:
      "could be Trakt's watchlist or any of your lists, and only its name can say which. Import it as a file named "
        + "watchlist, favorites or list-NAME, such as list-halloween.json."
    case .traktHidden:
      "could be what you hid from Trakt's progress or only from its calendar, and only its name can say which. To mark "
        + "these shows as dropped, import it as a file named hidden-progress-watched.json."
    case .titlesAndDates:
      "has only the columns Title and Date, so it could be Netflix's history or your own table. If it is Netflix's, "
        + "import it as a file named netflix.csv. If it is yours, say what the dates are with --columns "
        + "watched-date=Date or --columns added=Date."
    }
  }
}
