import Catalog
import Library
import Platform

package enum ExportFormat: String, CaseIterable, Sendable {
  case json, csv
  case letterboxdDiary = "letterboxd-diary"
  case letterboxdWatchlist = "letterboxd-watchlist"
  case ical
}

extension LibraryStore {
  /// Writes the library as it is at one moment, piece by piece, and returns notes for the user.
  /// Throws a `StoreError`, or the `SystemError` of `write`.
  package func export(as format: ExportFormat, write: @escaping @Sendable (Bytes) throws(SystemError) -> Void)
    async throws
    -> [String]
  {
    switch format {
    case .json: try await exportEntries(as: .json, write: write)
    case .csv: try await exportEntries(as: .csv, write: write)
    case .letterboxdDiary: try await exportEntries(as: .letterboxd(.diary), write: write)
    case .letterboxdWatchlist: try await exportEntries(as: .letterboxd(.watchlist), write: write)
    case .ical: try await exportCalendar(write: write)
    }
  }

  private func exportCalendar(write: @escaping @Sendable (Bytes) throws(SystemError) -> Void) async throws -> [String] {
    let moment = now()
    let events: [Coming] = try await answer(ComingQuery(from: Day(localAt: moment)))
    try write(ICalendar(events, madeAt: moment).bytes)
    guard events.isEmpty else { return [] }
    return ["The calendar is empty: no saved film or followed show has a day to come."]
  }

  private func exportEntries(as format: Exporter.Format, write: @escaping @Sendable (Bytes) throws(SystemError) -> Void)
    async throws -> [String]
  {
    var exported = try await export(into: Exporter(format, write: write)) { try $0.add($1, marks: $2) }
    return try exported.output.finish(with: exported.rest)
  }
}
