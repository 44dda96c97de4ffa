import Catalog
import Platform

/// Adds a file's viewings of one title to those that it has.
///
/// A viewing is known if the title has as many on that occasion. It then only fills in what the known one lacks.
struct ViewingMerge {
  private(set) var edits: [Edit] = []
  /// Known viewings that have another rating or note than the file's, and keep their own.
  private(set) var differing: [Viewing] = []
  private let title: RecordID
  private var ids: Set<RecordID>
  /// The numbers that the known viewings have for each episode id, which the file may have renumbered.
  private var numbers: [String: EpisodeReference] = [:]
  /// A lone vague viewing gives way to the first with a real day.
  private var vague: Viewing?

  init(adding viewings: [ImportedViewing], to title: RecordID, beside known: [Viewing]) {
    self.title = title
    ids = Set(known.map(\.id))
    let inOrder: [Viewing] = known.sorted { $0.header.created < $1.header.created }
    for viewing in inOrder {
      if let id = viewing.episodeID { numbers[id] = viewing.reference }
    }
    let whole: [Viewing] = known.filter(\.isOfWholeTitle)
    if whole.count == 1, let only = whole.first, only.isVague, only.seenThrough == nil, only.rewatch == nil {
      if !viewings.contains(where: { $0.episode == nil && $0.day == only.day }) { vague = only }
    }
    let isSilent: Bool = viewings.count == 1 && viewings[0].saysOnlyWatched && !whole.isEmpty
    guard !isSilent else { return }
    let knownGroups: [Occasion: [Viewing]] = Dictionary(grouping: inOrder) {
      occasion($0.day, $0.reference, $0.rewatch)
    }
    let occasions: [Occasion] = viewings.map { occasion($0.day, $0.episode, $0.rewatch) }
    let groups: [Occasion: [Int]] = Dictionary(grouping: viewings.indices) { occasions[$0] }
    for occasion in occasions.uniqued(by: \.self) {
      merge((groups[occasion] ?? []).map { viewings[$0] }, with: knownGroups[occasion] ?? [])
    }
  }

  private func occasion(_ day: Day?, _ episode: EpisodeReference?, _ rewatch: Day?) -> Occasion {
    Occasion(day: day, episode: episode?.id.flatMap { numbers[$0] } ?? episode, rewatch: rewatch)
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
    var taken: Set<RecordID> = Set(known.map(\.id))
    var repetition: Int = 0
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
    var filled: Viewing = same
    filled.rating = same.rating ?? viewing.rating
    filled.note = same.note ?? viewing.note
    filled.isDayEstimated = same.isDayEstimated && viewing.isDayEstimated
    edits += same.edits { $0 = filled }
    let ratingsDiffer: Bool = viewing.rating != nil && viewing.rating != filled.rating
    let notesDiffer: Bool = viewing.note != nil && viewing.note != filled.note
    if ratingsDiffer || notesDiffer { differing.append(same) }
  }

  private mutating func add(_ viewing: ImportedViewing) {
    var new: Viewing = viewing.record(of: title)
    // It was imported before, and the user has since moved it to another day.
    guard ids.insert(new.id).inserted else { return }
    if new.isOfWholeTitle, !new.isVague, new.note == nil || vague?.note == nil, let replaced = vague.take() {
      new.rating = new.rating ?? replaced.rating
      new.note = new.note ?? replaced.note
      edits.append(replaced.deletion)
    }
    edits.append(new.addition)
  }
}
