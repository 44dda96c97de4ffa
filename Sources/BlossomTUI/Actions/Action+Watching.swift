import Catalog
import Library
import Settings
import Terminal

extension ActionGroup {
  static let watching: ActionGroup = .init(
    heading: "Watching", actions: [.watched, .log, .rate, .history, .nextEpisode, .watchedUpTo, .status])
}

extension Action {
  static let watched: Action = .init(
    "watched", "mark watched", keys: ["w"], takesSeveral: true, when: hasSubject, otherwise: whyNoSubject,
    run: { state, picks in
      let subjects: [Subject] = picks.compactMap(\.subject)
      if subjects.count == 1 && subjects[0].item.kind == .tv {
        state.context.apply(.viewing(subjects[0], .toggle))
      } else if subjects.allSatisfy({ $0.part == .whole }) {
        state.context.apply(.toggleWatched(picks.saveableItems))
      } else {
        state.context.apply(.markWatched(subjects))
      }
    })

  static let log: Action = .init(
    "log", "log a viewing", keys: ["e"], when: hasSubject, otherwise: whyNoSubject,
    run: { state, picks in
      guard var subject = picks.first?.subject else { return }
      // The dialog names one episode, so that a note can't end up on whichever is next by the time it is saved.
      subject.part = partToLog(of: subject, state.context)
      state.context.openLog(of: .new(subject))
    })

  static let rate: Action = .init(
    "rate", "rate", keys: ["*"], takesSeveral: true, when: anyIsSaveable, otherwise: alreadyDeleted,
    run: { state, picks in state.context.overlay = RatingOverlay(picks.saveableItems, state.context) })

  static let history: Action = .init(
    "history", "a title's viewings", keys: ["H"], when: anyIsSaveable, otherwise: alreadyDeleted,
    run: { state, picks in
      if let item = picks.first?.item { state.context.pageToOpen = DiaryScreen(.title(item)) }
    })

  static let nextEpisode: Action = .init(
    "nextEpisode", "mark next episode", label: "next episode", keys: ["+"], when: isShow, otherwise: whyNoShow,
    run: { state, picks in
      guard var subject = picks.first.map({ $0.subject ?? Subject($0.item) }) else { return }
      subject.part = .next
      state.context.apply(.viewing(subject, .toggle))
    })

  static let watchedUpTo: Action = .init(
    "watchedUpTo", "mark all up to here", label: "up to here", keys: ["W"],
    when: { _, picks in picks.first?.subject?.withAllBefore != nil },
    otherwise: { _, _ in Words.selectAnEpisode },
    run: { state, picks in
      guard let subject = picks.first?.subject?.withAllBefore else { return }
      state.context.apply(.viewing(subject, .log(ViewingDetails(day: state.context.today))))
    })

  static let status: Action = .init(
    "status", "pause, drop, rewatch", label: "pause/drop", keys: ["S"], when: isShow, otherwise: whyNoShow,
    run: { state, picks in
      guard let item = picks.first?.item else { return }
      state.context.overlay = ChoiceOverlay(statusOf: item, state.context.library.marks[item.id]?.show)
    })

  /// Right after a show's next episode was marked, a note is about that one. It is not about the one that the card has
  /// moved on to, or about the whole show.
  private static func partToLog(of subject: Subject, _ context: Context) -> Subject.Part {
    guard subject.part == .next || subject.part == .whole else { return subject.part }
    let show: Item = subject.item
    let library: LibraryState = context.library
    let marks: Marks? = library.marks[show.id]
    if library.pendingChanges.isEmpty, case .viewing(_, .toggle) = library.lastChange,
      marks?.watchedOn == context.today,
      let marked = library.lastReceipt(for: show)?.episode
    {
      return .episode(marked)
    }
    guard subject.part == .next, let progress = marks?.show, progress.hasEpisodes else { return subject.part }
    return progress.next.map { .episode($0.reference) } ?? .whole
  }

  private static func hasSubject(_ state: AppState, _ picks: [Pick]) -> Bool {
    anyIsSaveable(state, picks) && picks.allSatisfy { $0.subject != nil }
  }

  private static func whyNoSubject(_ state: AppState, _ picks: [Pick]) -> String? {
    picks.contains { $0.subject == nil } ? Words.unnumberedEpisode : alreadyDeleted(state, picks)
  }

  private static func isShow(_ state: AppState, _ picks: [Pick]) -> Bool {
    picks.first?.item.kind == .tv && anyIsSaveable(state, picks)
  }

  private static func whyNoShow(_ state: AppState, _ picks: [Pick]) -> String? {
    alreadyDeleted(state, picks) ?? Words.onlyForShows
  }
}

extension Subject {
  var withAllBefore: Subject? {
    part.withAllBefore.map { Subject(item, $0, episodes: episodes, isListed: isListed) }
  }
}

extension ChoiceOverlay {
  fileprivate init(statusOf item: Item, _ show: ShowSummary?) {
    var offers: [(label: String, status: ShowStatus)] = []
    let isSetAside: Bool = show?.state == .paused || show?.state == .dropped
    if isSetAside { offers.append(("Resume", .watching)) }
    if show?.state != .paused { offers.append(("Pause", .paused)) }
    if show?.state != .dropped { offers.append(("Drop", .dropped)) }
    if let show, show.state != .notStarted { offers.append(("Rewatch from the start", .rewatching)) }
    if show?.isRewatching == true && !isSetAside { offers.append(("End the rewatch", .watching)) }
    let choices: [Choice] = offers.map { offer in
      Choice(label: offer.label) { $0.apply(.setStatus(item, offer.status)) }
    }
    self.init(title: item.name, choices: choices)
  }
}
