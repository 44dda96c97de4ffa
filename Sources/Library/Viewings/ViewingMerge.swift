import Catalog

/// Adds a file's viewings of one title to those that it has.
///
/// A viewing is known if the title has as many on that occasion. It then only fills in what the known one lacks.
struct ViewingMerge {
  private(set) var edits: [Edit] = []
  /// Known viewings that have another day, rating or note than the file's, and keep their own.
  private(set) var differing: [Viewing] = []
  private let title: RecordID
  private let known: [Viewing]
  private var ids: Set<RecordID>
  /// The vague viewings of the current film or episode. One is replaced by each new viewing that has a real day.
  private var standIns: [Viewing] = []
  /// How many viewings the film or episode in hand has by now.
  private var count: Int = 0

  init(adding viewings: [ImportedViewing], to title: RecordID, beside known: [Viewing]) {
    self.title = title
    self.known = known
    ids = Set(known.map(\.id))
    let inOrder: [Viewing] = known.sorted { $0.header.created < $1.header.created }
    let marked = MarkedEpisodes(inOrder)
    // Nil stands for the whole title.
    let knownParts: [EpisodeReference?: [Viewing]] = Dictionary(grouping: inOrder) { $0.reference.map(marked.identity) }
    let parts: [EpisodeReference?] = viewings.map { $0.episode.map(marked.identity) }
    let groups: [EpisodeReference?: [Int]] = Dictionary(grouping: viewings.indices) { parts[$0] }
    for part in parts.uniqued(by: \.self) {
      mergePart((groups[part] ?? []).map { viewings[$0] }, with: knownParts[part] ?? [])
    }
  }

  /// Merges the viewings of the whole title, or those of one episode.
  private mutating func mergePart(_ viewings: [ImportedViewing], with known: [Viewing]) {
    if let only = viewings.only, absorb(only, into: known) { return }
    count = known.count
    standIns = Self.standIns(among: known, for: viewings)
    let told: [ImportedViewing] = viewings.filter { !$0.isOnlyCounted }
    let knownGroups: [Occasion: [Viewing]] = Dictionary(grouping: known) {
      Occasion(day: $0.day, episode: nil, rewatch: $0.rewatch)
    }
    let occasions: [Occasion] = told.map { Occasion(day: $0.day, episode: nil, rewatch: $0.rewatch) }
    let groups: [Occasion: [Int]] = Dictionary(grouping: told.indices) { occasions[$0] }
    for occasion in occasions.uniqued(by: \.self) {
      merge((groups[occasion] ?? []).map { told[$0] }, with: knownGroups[occasion] ?? [])
    }
    for viewing in viewings.reversed() where viewing.isOnlyCounted && count < viewings.count { add(viewing) }
  }

  /// A file's only viewing adds no new one if it is vague and others are known. Its rating and note go to a known
  /// viewing that lacks them. Returns false if it must be merged like any other.
  private mutating func absorb(_ viewing: ImportedViewing, into known: [Viewing]) -> Bool {
    guard viewing.isVague, viewing.repetition == 0, viewing.seenThrough == nil, viewing.rewatch == nil else {
      return false
    }
    // An episode that was marked in a rewatch says nothing of the first time through.
    let candidates: [Viewing] = known.filter { viewing.episode == nil || $0.rewatch == nil }
    guard viewing.rating != nil || viewing.note != nil else { return !candidates.isEmpty }
    // One that was logged with words and an unknown day is a viewing of its own.
    guard viewing.isDayEstimated, !candidates.contains(where: { $0.day == viewing.day }) else { return false }
    let inOrder: [Viewing] = candidates.sorted(by: Viewing.isEarlier)
    let withSameWords: Viewing? = inOrder.last { other in
      if let note = viewing.note { return other.note?.contains(note) == true }
      return other.rating == viewing.rating
    }
    if withSameWords != nil { return true }
    guard let latest = inOrder.last(where: { viewing.note == nil || $0.note == nil }) else { return false }
    fill(latest, from: viewing)
    return true
  }

  private static func standIns(among known: [Viewing], for viewings: [ImportedViewing]) -> [Viewing] {
    if let only = known.only, only.isVague, only.seenThrough == nil, only.rewatch == nil {
      let isInFile = viewings.contains { $0.day == only.day && !$0.isOnlyCounted }
      // An episode with an unknown day was marked on purpose, and may well be another time.
      let isDeliberate = !only.isOfWholeTitle && !only.isDayEstimated
      if isInFile || isDeliberate { return [] }
      return [only]
    }
    guard !viewings.contains(where: \.isOnlyCounted) else { return [] }
    return known.filter { $0.day == nil && $0.isDayEstimated && !$0.hasWords }
  }

  /// Those with the same words pair off first, so that a deleted one does not put the others out of step.
  private mutating func merge(_ viewings: [ImportedViewing], with known: [Viewing]) {
    var byWords: [ViewingDetails: ArraySlice<Viewing>] = [:]
    for viewing in known {
      byWords[ViewingDetails(day: nil, rating: viewing.rating, note: viewing.note), default: []].append(viewing)
    }
    var paired: Set<RecordID> = []
    var others: [ImportedViewing] = []
    for viewing in viewings.uniqued(by: { $0.id(under: title) }) {
      guard let same = byWords[ViewingDetails(day: nil, rating: viewing.rating, note: viewing.note)]?.popFirst() else {
        others.append(viewing)
        continue
      }
      paired.insert(same.id)
      fill(same, from: viewing)
    }
    var unpaired: ArraySlice<Viewing> = known.filter { !paired.contains($0.id) }[...]
    var taken = Set<RecordID>(known.map(\.id))
    var repetition = 0
    for var viewing in others {
      if let same = unpaired.popFirst() {
        fill(same, from: viewing)
        continue
      }
      viewing.repetition = max(viewing.repetition, repetition)
      while !taken.insert(viewing.id(under: title)).inserted { viewing.repetition += 1 }
      repetition = viewing.repetition
      add(viewing)
    }
  }

  private mutating func fill(_ same: Viewing, from viewing: ImportedViewing) {
    var filled = same
    filled.rating = same.rating ?? viewing.rating
    filled.note = same.note ?? viewing.note
    if same.day == viewing.day { filled.isDayEstimated = same.isDayEstimated && viewing.isDayEstimated }
    edits += same.edits { $0 = filled }
    let ratingsDiffer: Bool = viewing.rating != nil && viewing.rating != filled.rating
    let notesDiffer: Bool = viewing.note != nil && viewing.note != filled.note
    if ratingsDiffer || notesDiffer { differing.append(same) }
  }

  private mutating func add(_ viewing: ImportedViewing) {
    // Either the user or the file has moved it to another day, so the user is told.
    if let id = viewing.exportedID, ids.contains(id), let moved = known.first(where: { $0.id == id }) {
      differing.append(moved)
      return
    }
    // It was imported before, and the user has since moved it to another day.
    if viewing.exportedID == nil && ids.contains(viewing.id(under: title)) { return }
    var new: Viewing = viewing.record(of: title, avoiding: &ids)
    count += 1
    let areNotesAtOdds = new.note != nil && standIns.last?.note != nil && new.note != standIns.last?.note
    if !new.isVague, !areNotesAtOdds, let replaced = standIns.popLast() {
      count -= 1
      new.rating = new.rating ?? replaced.rating
      new.note = new.note ?? replaced.note
      edits.append(replaced.deletion)
    }
    edits.append(new.addition)
  }
}
