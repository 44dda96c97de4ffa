import Library
import Settings

/// Marking titles and episodes watched, and logging and rating them.
extension Rule {
  static func watching(_ action: Action) -> Rule? {
    switch action {
    case .watched: Rule(when: hasSubject, otherwise: whyNoSubject, run: markWatched)
    case .log: Rule(when: hasSubject, otherwise: whyNoSubject, run: log)
    case .rate:
      Rule(when: anyIsSaveable, otherwise: alreadyDeleted) { state, picks in
        state.context.overlay = RatingOverlay(picks.saveableItems, state.context)
      }
    case .history:
      Rule(when: anyIsSaveable, otherwise: alreadyDeleted) { state, picks in
        if let item = picks.first?.item { state.context.pageToOpen = .viewings(of: item, at: nil) }
      }
    case .nextEpisode:
      Rule(when: isShow, otherwise: whyNoShow) { state, picks in
        guard var subject = picks.first.map({ $0.subject ?? Subject($0.item) }) else { return }
        subject.part = .next
        state.context.apply(.viewing(subject, .toggle))
      }
    case .watchedUpTo:
      Rule(
        when: { _, picks in picks.first?.subject?.withAllBefore != nil }, otherwise: { _, _ in Words.selectAnEpisode },
        run: { state, picks in
          guard let subject = picks.first?.subject?.withAllBefore else { return }
          state.context.apply(.viewing(subject, .log(ViewingDetails(day: state.context.today))))
        })
    case .status: Rule(when: isShow, otherwise: whyNoShow, run: offerStatuses)
    case .reveal:
      Rule(
        when: { state, _ in state.screen.unseenEpisode != nil && !state.context.config.showsSpoilers },
        otherwise: { state, _ in state.context.config.showsSpoilers ? nil : Words.noSpoilerHere },
        run: { state, _ in
          if let episode = state.screen.unseenEpisode { state.context.revealed.formSymmetricDifference([episode.id]) }
        })
    case .order:
      Rule(when: isShow, otherwise: whyNoShow) { state, picks in
        if let show = picks.first?.item { state.context.pageToOpen = .numbering(of: show) }
      }
    default: nil
    }
  }

  private static func markWatched(_ state: inout AppState, _ picks: [Pick]) {
    let subjects = picks.compactMap(\.subject)
    if subjects.count == 1 && subjects[0].item.kind == .tv {
      state.context.apply(.viewing(subjects[0], .toggle))
    } else if subjects.allSatisfy({ $0.part == .whole }) {
      state.context.apply(.toggleWatched(picks.saveableItems))
    } else {
      state.context.apply(.markWatched(subjects))
    }
  }

  private static func log(_ state: inout AppState, _ picks: [Pick]) {
    guard var subject = picks.first?.subject else { return }
    // The dialog names one episode, so that a note can't end up on whichever is next by the time it is saved.
    subject.part = partToLog(of: subject, state.context)
    LogOverlay.open(.new(subject), &state.context)
  }

  private static func offerStatuses(_ state: inout AppState, _ picks: [Pick]) {
    guard let item = picks.first?.item else { return }
    let show = state.context.library.marks[item.id]?.show
    var offers: [(label: String, status: ShowStatus)] = []
    let isSetAside = show?.state == .paused || show?.state == .dropped
    if isSetAside { offers.append(("Resume", .watching)) }
    if show?.state != .paused { offers.append(("Pause", .paused)) }
    if show?.state != .dropped { offers.append(("Drop", .dropped)) }
    if let show, show.state != .notStarted { offers.append(("Rewatch from the start", .rewatching)) }
    if show?.isRewatching == true && !isSetAside { offers.append(("End the rewatch", .watching)) }
    let choices = offers.map { offer in
      ChoiceOverlay.Choice(label: offer.label) { $0.apply(.setStatus(item, offer.status)) }
    }
    state.context.overlay = ChoiceOverlay(title: item.name, choices: choices)
  }

  /// Right after a show's next episode was marked, a note is about that one. It is not about the one that the card has
  /// moved on to, or about the whole show.
  private static func partToLog(of subject: Subject, _ context: Context) -> Subject.Part {
    guard subject.part == .next || subject.part == .whole else { return subject.part }
    let show = subject.item
    let library = context.library
    let marks = library.marks[show.id]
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
