import Catalog
import Platform

extension Change: CustomStringConvertible {
  /// Such as `saving Heat`, for a change that is waited for or was not made.
  package var description: String {
    switch self {
    case .add(let additions, nil): "saving \(additions.map(\.item).subject)"
    case .add(let additions, let list?): "adding \(additions.map(\.item).subject) to \(list.singleLine)"
    case .remove(let items): "deleting \(items.subject)"
    case .takeOffToWatch(let items): "taking \(items.subject) off To Watch"
    case .toggleWatched(let items): "changing whether \(items.subject) is watched"
    case .markWatched(let subjects): "marking \(subjects.map(\.item).subject) watched"
    case .rate(let items, let rating?): "rating \(items.subject) \(rating)/10"
    case .rate(let items, nil): "clearing your rating of \(items.subject)"
    case .viewing(let subject, .log): "marking \(subject) watched"
    case .viewing(let subject, .toggle) where subject.part == .next: "marking \(subject) watched"
    case .viewing(let subject, .toggle): "changing whether \(subject) is watched"
    case .viewing(let subject, .unwatch): "unmarking \(subject)"
    case .editViewings(let item, _, _, _): "editing a viewing of \(item.name.singleLine)"
    case .deleteViewings(let item, _): "deleting a viewing of \(item.name.singleLine)"
    case .deleteLines(let lines): "deleting \(counted(lines.count, "line")) of the diary"
    case .setStatus(let item, let status): "setting \(item.name.singleLine) to \(status.rawValue)"
    case .list(let name, let change): change.description(forList: name.singleLine)
    case .match(let item, let chosen): "matching \(item.name.singleLine) to \(chosen.item.nameAndYear)"
    case .keepAsTheyAre(let items): "taking \(items.subject) off Unmatched"
    case .shiftSeason(let item, let season, _): "shifting season \(season) of \(item.name.singleLine)"
    case .setOrder(let subject, _): "changing the order of \(subject)"
    case .dismiss(let items): "dismissing \(items.subject)"
    case .played(let play): "logging \(play.name)"
    case .files(let change): change.description
    case .history(let step): "\(step.direction)ing \(step.number.map { "change \($0)" } ?? "the last change")"
    }
  }

  /// The note that the user wrote for it, which must not be lost if it fails.
  package var note: String? {
    switch self {
    case .viewing(_, .log(let details, _)): details.note
    case .editViewings(_, _, let before, let after): before.note == after.note ? nil : after.note
    case .list(_, .note(_, let note)): note.nonEmpty
    default: nil
    }
  }

  /// What to say where there was nothing for it to act on.
  var receiptWithoutEffect: Receipt {
    switch self {
    case .history(let step): Receipt(summary: "Nothing to \(step.direction)", didChange: false)
    case .remove(let items): Receipt(summary: "\(items.subjectAndVerb) already deleted", didChange: false)
    case .takeOffToWatch(let items): Receipt(summary: "\(items.subjectAndVerb) not on To Watch", didChange: false)
    case .viewing(let subject, _): Receipt(Refusal.notSaved(subject.item))
    case .match(let item, _), .shiftSeason(let item, _, _): Receipt(Refusal.notSaved(item))
    case .list(let name, _): Receipt(Refusal.noList(name, among: []))
    case .editViewings, .deleteViewings, .deleteLines: Receipt(Refusal.viewingIsGone)
    case .add, .toggleWatched, .markWatched, .rate, .setStatus, .setOrder, .keepAsTheyAre, .dismiss, .played, .files:
      Receipt(summary: "Nothing to change", didChange: false)
    }
  }
}

extension Subject: CustomStringConvertible {
  package var description: String {
    let name: String = item.name.singleLine
    return switch part {
    case .whole: name
    case .next: "the next episode of \(name)"
    case .episode(let episode): "\(name) \(episode)"
    case .season(0): "the specials of \(name)"
    case .season(let number): "\(name) season \(number)"
    case .upToEpisode(let episode): "\(name) up to \(episode)"
    case .range(let first, let last): "\(name) from \(first) to \(last)"
    case .upToSeason(let number): "\(name) up to the end of season \(number)"
    }
  }
}

extension ListChange {
  fileprivate func description(forList name: String) -> String {
    switch self {
    case .toggle(let items): "changing whether \(items.subject) is on \(name)"
    case .takeOff(let items): "taking \(items.subject) off \(name)"
    case .move(let item, _): "moving \(item.name.singleLine) in \(name)"
    case .note(let item, _): "writing a note on \(item.name.singleLine) in \(name)"
    case .rename(let new): "renaming \(name) to \(new.singleLine)"
    case .delete: "deleting the list \(name)"
    }
  }
}

extension Item {
  /// Such as `Heat (1995)`.
  package var nameAndYear: String { name.singleLine + (year.map { " (\($0))" } ?? "") }
}

extension [Item] {
  /// The name of one item, or the number of several.
  var subject: String {
    guard let only else { return counted(count, "item") }
    return only.name.singleLine
  }

  /// Such as `Heat is` or `3 items are`.
  var subjectAndVerb: String { subject + (count == 1 ? " is" : " are") }
}
