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
