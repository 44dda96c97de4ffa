import Catalog

/// One viewing as a file gives it.
package struct ImportedViewing: Equatable, Sendable {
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

  /// It says only that the title was watched, which any other viewing says too.
  package var saysOnlyWatched: Bool {
    let isBare = rating == nil && note == nil && episode == nil && seenThrough == nil && rewatch == nil
    return isBare && (day == nil || isDayEstimated) && repetition == 0
  }

  /// A file said how often it was watched, and this is one of the times that it gave no day for.
  package static func onlyCounted(of episode: EpisodeReference?) -> ImportedViewing {
    ImportedViewing(isDayEstimated: true, episode: episode)
  }

  package var isOnlyCounted: Bool { day == nil && isDayEstimated && rating == nil && note == nil }

  package var isVague: Bool { day == nil || isDayEstimated }

  package var occasion: Occasion { Occasion(day: day, episode: episode, rewatch: rewatch) }

  /// The record gets an id that is not `taken`, and that id is added there.
  func record(of title: RecordID, avoiding taken: inout Set<RecordID>) -> Viewing {
    var chosen: RecordID = exportedID ?? id(under: title)
    while !taken.insert(chosen).inserted { chosen = RecordID(for: "beside \(chosen.number)") }
    var viewing = Viewing(of: title, on: day, id: chosen)
    viewing.isDayEstimated = isDayEstimated
    viewing.reference = episode
    viewing.rating = rating
    viewing.note = note
    viewing.seenThrough = seenThrough
    viewing.rewatch = rewatch
    return viewing
  }

  /// It follows from the content, so that one file makes the same record in every library.
  func id(under title: RecordID) -> RecordID {
    let plain: RecordID = Viewing.importedID(of: title, on: day, repetition: repetition)
    guard episode != nil || rewatch != nil else { return plain }
    let part: EpisodeReference? = occasion.episode
    let words: [String?] = [part?.season.description, part?.number?.description, part?.id, rewatch?.description]
    return RecordID(for: "part of \(plain.number) \(words.map { $0 ?? "" }.joined(separator: " "))")
  }
}

/// What was watched and when. Two viewings of a title can be the same one only if they have this in common.
package struct Occasion: Hashable {
  package let day: Day?
  package let episode: EpisodeReference?
  package let rewatch: Day?

  package init(day: Day?, episode: EpisodeReference?, rewatch: Day?) {
    self.day = day
    self.episode = episode?.byNumbers
    self.rewatch = rewatch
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
  mutating func take(_ viewing: ImportedViewing) {
    guard !viewing.saysOnlyWatched || isEmpty else { return }
    if viewing.note != nil,
      let same = firstIndex(where: { $0.repetition == viewing.repetition && $0.occasion == viewing.occasion })
    {
      self[same].rating = self[same].rating ?? viewing.rating
      self[same].note = self[same].note.joining(viewing.note)
      return
    }
    let saysMore = viewing.repetition == 0 && viewing.episode == nil
    if count == 1 && self[0].saysOnlyWatched && saysMore { self = [] }
    append(viewing)
  }

  /// Leaves out what Blossom's CSV only repeats, less exactly, of the viewings that it was made from.
  func summarised(newTo known: [Viewing]) -> [ImportedViewing] {
    filter { viewing in
      let sameDay: [Viewing] = known.filter { $0.day == viewing.day }
      // A show's one day may be that of its latest episode.
      guard let note = viewing.note?.singleLine else { return sameDay.allSatisfy(\.isOfWholeTitle) }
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
