import Catalog
import Platform

/// One viewing as a file gives it.
package struct ImportedViewing: Equatable, Sendable {
  /// What Blossom's own JSON does not have for older viewings. It lies apart, to keep such a file small in memory.
  private struct Testimony: Equatable, Sendable {
    var witness: String?
    var ownID: String?
    var originID: String?
    var instant: Instant?
    var episodeName: String?
    var episodeAired: Day?
    var formerEpisode: EpisodeReference?
    var edited: EditedParts = []
    var source: ViewingSource?
    var formerDays: [Day] = []
  }

  private enum Box: Equatable, Sendable {
    case empty
    indirect case holding(Testimony)
  }

  package var day: Day?
  /// The day is only when it was logged or rated, so it counts only if no other viewing is known.
  package var isDayEstimated: Bool
  /// How many viewings of this title with the same `occasion` come before it in the file.
  package var repetition: Int = 0
  package var rating: Int?
  package var note: String?
  /// Nil for a film or a whole show.
  package var episode: EpisodeReference?
  package var seenThrough: Day?
  package var rewatch: Day?
  /// Its id in the library that exported it, where that is not the one that follows from its content.
  package var exportedID: RecordID?
  private var box: Box = .empty

  package init(
    day: Day? = nil, isDayEstimated: Bool = false, rating: Int? = nil, note: String? = nil,
    episode: EpisodeReference? = nil, seenThrough: Day? = nil, rewatch: Day? = nil
  ) {
    self.day = day
    self.isDayEstimated = isDayEstimated
    self.rating = rating
    self.note = note
    self.episode = episode
    self.seenThrough = seenThrough
    self.rewatch = rewatch
  }

  /// Nil only in an export of a viewing whose witness is not known.
  package var witness: String? {
    get { testimony.witness }
    set { testimony.witness = newValue }
  }

  /// The witness's own id for it, which outlasts a correction.
  package var ownID: String? {
    get { testimony.ownID }
    set { testimony.ownID = newValue }
  }

  /// An export gives it whole. For any other file, `identified` works it out.
  package var origin: Origin? {
    get { witness.map { Origin(witness: $0, id: testimony.originID) } }
    set {
      witness = newValue?.witness
      testimony.originID = newValue?.id
    }
  }

  package var instant: Instant? {
    get { testimony.instant }
    set { testimony.instant = newValue }
  }

  package var episodeName: String? {
    get { testimony.episodeName }
    set { testimony.episodeName = newValue }
  }

  package var episodeAired: Day? {
    get { testimony.episodeAired }
    set { testimony.episodeAired = newValue }
  }

  /// What store 2 took the episode to be, if that may have been something else.
  package var formerEpisode: EpisodeReference? {
    get { testimony.formerEpisode }
    set { testimony.formerEpisode = newValue }
  }

  package var edited: EditedParts {
    get { testimony.edited }
    set { testimony.edited = newValue }
  }

  /// Only Blossom's JSON gives this and `formerDays`.
  package var source: ViewingSource? {
    get { testimony.source }
    set { testimony.source = newValue }
  }

  package var formerDays: [Day] {
    get { testimony.formerDays }
    set { testimony.formerDays = newValue }
  }

  private var testimony: Testimony {
    get { if case .holding(let testimony) = box { testimony } else { Testimony() } }
    set { box = if newValue == Testimony() { .empty } else { .holding(newValue) } }
  }

  /// It says only that the title was watched, which any other viewing says too.
  package var saysOnlyWatched: Bool {
    let isBare = rating == nil && note == nil && episode == nil && seenThrough == nil && rewatch == nil
    return isBare && isVague && repetition == 0
  }

  package var isVague: Bool { day == nil || isDayEstimated }

  package var occasion: Occasion { Occasion(day: day, episode: episode, rewatch: rewatch) }

  /// The record gets an id that is not `taken`, and that id is added there. `usual` saves working out `id(under:)`.
  func record(of title: RecordID, id usual: RecordID? = nil, avoiding taken: inout Set<RecordID>) -> Viewing {
    var chosen: RecordID = exportedID ?? usual ?? id(under: title)
    while !taken.insert(chosen).inserted { chosen = RecordID(for: "beside \(chosen.number)") }
    var viewing = Viewing(of: title, on: day, id: chosen)
    viewing.isDayEstimated = isDayEstimated
    viewing.reference = episode
    viewing.rating = rating
    viewing.note = note
    viewing.seenThrough = seenThrough
    viewing.rewatch = rewatch
    guard case .holding(let testimony) = box else { return viewing }
    viewing.origin = origin
    viewing.instant = testimony.instant
    viewing.episodeName = testimony.episodeName
    viewing.episodeAired = testimony.episodeAired
    viewing.edited = testimony.edited
    viewing.source = testimony.source
    if !testimony.formerDays.isEmpty { viewing.formerDays = testimony.formerDays }
    return viewing
  }

  /// It follows from the origin or else the content, so that one file makes the same record in every library.
  func id(under title: RecordID) -> RecordID {
    guard let origin, let key = origin.id else { return occasion.id(under: title, repetition: repetition) }
    return RecordID(for: "told \(title.number) \(origin.witness) \(key)")
  }
}

extension ImportedViewing {
  /// The viewing that an import would make this record from.
  init(_ record: Viewing) {
    self.init(
      day: record.day, isDayEstimated: record.isDayEstimated, rating: record.rating, note: record.note,
      episode: record.reference, seenThrough: record.seenThrough, rewatch: record.rewatch)
    guard let origin = record.origin else {
      edited = record.edited
      if !edited.isEmpty { formerDays = record.formerDays }
      return
    }
    testimony = Testimony(
      witness: origin.witness, originID: origin.id, instant: record.instant, episodeName: record.episodeName,
      episodeAired: record.episodeAired, edited: record.edited, source: record.source, formerDays: record.formerDays)
  }
}

/// What was watched and on which day.
package struct Occasion: Hashable {
  package let day: Day?
  package let episode: EpisodeReference?
  package let rewatch: Day?

  package init(day: Day?, episode: EpisodeReference?, rewatch: Day?) {
    self.day = day
    self.episode = episode?.byNumbers
    self.rewatch = rewatch
  }

  /// Tells the episode from the show's others. Nil for a film or a whole show.
  var part: String? {
    episode.map { "\($0.season) \($0.number?.description ?? "") \($0.id ?? "")" }
  }

  /// The id of a viewing that has no origin, as store 2 gave to all that it imported. `repetition` counts the file's
  /// earlier viewings on this occasion.
  func id(under title: RecordID, repetition: Int) -> RecordID {
    let plain = RecordID(for: "viewing \(title.number) \(day?.description ?? "") \(repetition)")
    guard episode != nil || rewatch != nil else { return plain }
    return RecordID(for: "part of \(plain.number) \(part ?? "  ") \(rewatch?.description ?? "")")
  }
}

extension [ImportedViewing] {
  /// Counts the viewings that share an occasion, which gives each an id of its own.
  package mutating func numberRepeats() {
    guard count > 1 else { return }
    var counts: [Occasion: Int] = [:]
    for index in indices {
      let occasion = self[index].occasion
      self[index].repetition = counts[occasion, default: 0]
      counts[occasion, default: 0] += 1
    }
  }

  /// Adds a viewing that another row tells of. One that says only "watched" gives way to any that says more.
  ///
  /// Returns its rating if that was left out, because the viewing has another.
  mutating func take(_ viewing: ImportedViewing) -> Int? {
    guard !viewing.saysOnlyWatched || isEmpty else { return nil }
    func isSame(_ other: ImportedViewing) -> Bool {
      other.repetition == viewing.repetition && other.occasion == viewing.occasion && other.witness == viewing.witness
        && other.ownID == viewing.ownID && other.exportedID == viewing.exportedID
    }
    if viewing.note != nil || viewing.rating != nil, let same = firstIndex(where: isSame) {
      self[same].rating = self[same].rating ?? viewing.rating
      self[same].note = self[same].note.joining(viewing.note)
      return if self[same].rating == viewing.rating { nil } else { viewing.rating }
    }
    let saysMore = viewing.repetition == 0 && viewing.episode == nil
    if count == 1 && self[0].saysOnlyWatched && saysMore { self = [] }
    append(viewing)
    return nil
  }

  /// Leaves out what Blossom's CSV only repeats, less exactly, of the viewings that it was made from.
  func summarised(newTo known: [Viewing]) -> [ImportedViewing] {
    filter { viewing in
      let sameDay: [Viewing] = known.filter { $0.witness != Origin.blossomCSV && $0.isOrWas(on: viewing.day) }
      guard let note = viewing.note?.singleLine else { return sameDay.isEmpty }
      return !sameDay.contains { $0.note?.singleLine == note }
    }
  }

  /// The first of those on the latest day.
  package func latest(among positions: [Int]) -> Int? {
    positions.max { one, other in
      guard let day = self[one].day else { return self[other].day != nil }
      return day < self[other].day ?? day
    }
  }
}

extension Viewing {
  /// The export may be from before its day was corrected.
  func isOrWas(on exported: Day?) -> Bool {
    if day == exported || wasFormerly(on: exported) { return true }
    guard exported != nil else { return false }
    // A record that store 2 imported still has its first day in its id.
    return id == Occasion(day: exported, episode: reference, rewatch: nil).id(under: header.title, repetition: 0)
  }
}
