import Platform

/// All that one import brings, from wherever it came.
package struct ImportBatch: Equatable, Sendable {
  /// In bytes, once unpacked. A sync has the same limits.
  package static let sizeLimit: Int = 200 << 20
  package static let rowLimit: Int = 500_000
  package static let listLimit: Int = 2000

  /// What the history calls its source, such as `letterboxd.zip`.
  package var source: String
  /// Several may be of one title.
  package var rows: [ImportRow] = []
  /// By `ListName.key`.
  package var lists: [String: ImportedList] = [:]
  package var dismissals: [ImportedDismissal] = []
  package var looseEpisodes: [LooseEpisode] = []
  /// The start of the report: what was read, and what was passed over.
  package var report: ImportReport = .init()
  /// A note that advises an undo. It is given only if an undo would take back this import and nothing else.
  package var undoAdvice: String?

  package init(source: String) { self.source = source }

  var isEmpty: Bool { rows.isEmpty && lists.isEmpty && dismissals.isEmpty }
}
