import Catalog
import Library
import Platform
import Settings

/// What `show` prints for a person to read.
struct ItemPage {
  private static let labelWidth: Int = 12

  let report: ItemReport
  let history: TitleHistory?
  let files: OwnedTitle?

  var text: String {
    let title: String = report.name.singleLine + (report.year.map { " (\($0))" } ?? "")
    let rows: String = (facts + marks + owning).compactMap(\.self).joined(separator: "\n")
    let parts: [String?] = [title, report.tagline?.singleLine, report.overview?.paragraphs, rows, work, diary]
    return parts.compactMap(\.self).joined(separator: "\n\n")
  }

  private var facts: [String?] {
    let credit: String = " (\(Words.providerCredit))"
    return [
      row("Id", report.id.description),
      row("By", report.by),
      row("Note", report.note),
      row("Date", report.date?.description),
      row("Rating", report.rating.map(Words.score)),
      row("Genres", report.genres?.joined(separator: ", ")),
      row("Runtime", report.minutes.map(Words.runtime)),
      row("Age rating", report.ageRating),
      row("Cast", report.cast?.prefix(8).joined(separator: ", ")),
      row("Collection", report.collection?.films.map(\.name).joined(separator: ", ")),
      row("Stream", report.whereToWatch?.stream.joined(separator: ", "), suffix: credit),
      row("Rent", report.whereToWatch?.rent.joined(separator: ", "), suffix: credit),
      row("Buy", report.whereToWatch?.buy.joined(separator: ", "), suffix: credit),
      row("Trailer", report.trailer),
      row("Link", report.url),
    ]
  }

  private var marks: [String?] {
    var watched: String?
    if report.watched == true { watched = report.watchedOn?.description ?? "yes" }
    let show: ShowSummary? = history?.progress?.summary
    return [
      row("Saved", report.added?.description),
      row("Watched", watched),
      row("You rated", report.myRating?.description, suffix: "/10"),
      row("Lists", report.lists?.joined(separator: ", ")),
      row("Progress", history?.progress.map(Self.words)),
      row("Order", history?.order?.name),
      row("Next", show?.next?.label),
      row("Coming", show?.coming?.label, suffix: show?.coming?.day.map { ", on \($0)" } ?? ""),
    ]
  }

  private var owning: [String?] {
    guard let files else { return [] }
    let next: OwnedCopy? = files.next
    return [
      row("File", next?.path, suffix: next?.isAway == true ? " (offline)" : ""),
      row("Left at", next?.resume.map { Words.elapsed(seconds: $0.position) }),
      row("You have", Words.episodes(files.held, naming: .max)),
      row("Missing", Words.episodes(files.missing(on: Day(localAt: Date())), naming: .max)),
    ]
  }

  private var work: String? {
    guard let titles = report.work?.prefix(20), !titles.isEmpty else { return nil }
    let width: Int = titles.map(\.id.description.count).max() ?? 0
    let lines: [String] = titles.map { title in
      title.id.description.asColumn(width: width + 2) + title.name.singleLine + (title.year.map { " (\($0))" } ?? "")
    }
    return (["Known for"] + lines).joined(separator: "\n")
  }

  /// Newest first, with a day's episodes on one line unless they have a rating or a note.
  private var diary: String? {
    var runs: [[LoggedViewing]] = []
    for viewing in history?.viewings ?? [] {
      if let last = runs.last?.last, viewing.sharesLine(with: last) {
        runs[runs.count - 1].append(viewing)
      } else {
        runs.append([viewing])
      }
    }
    guard !runs.isEmpty else { return nil }
    return (["Diary"] + runs.flatMap(lines)).joined(separator: "\n")
  }

  private func lines(for run: [LoggedViewing]) -> [String] {
    guard let details = run.first?.details else { return [] }
    var what: String = "Watched"
    if report.kind == .tv { what = run.episodeRun ?? "The whole show" }
    let rating: String = details.rating.map { ", rated \($0)/10" } ?? ""
    if report.kind != .tv && run.allSatisfy(\.isRewatch) { what = "Watched again" }
    let estimate: String = if run.allSatisfy(\.isDayEstimated) { " (the day is an estimate)" } else { "" }
    let heading: String? = row(details.day?.description ?? "Unknown day", what, suffix: rating + estimate)
    let note: [String?] = (details.note?.paragraphs ?? "").split(separator: "\n").map { row("", String($0)) }
    return ([heading] + note).compactMap(\.self)
  }

  private func row(_ label: String, _ value: String?, suffix: String = "") -> String? {
    guard let value = value?.singleLine.nonEmpty else { return nil }
    return label.asColumn(width: Self.labelWidth) + value + suffix
  }

  private static func words(for progress: ShowProgress) -> String {
    let show: ShowSummary = progress.summary
    var parts: [String] = [show.state.rawValue.capitalisedFirst]
    if show.isRewatching { parts.append("in a rewatch") }
    if show.hasEpisodes {
      parts.append("\(show.watched) of \(counted(show.total, "episode"))")
    } else {
      parts.append("episodes not fetched yet")
    }
    if progress.misfits > 0, let source = progress.guide?.sourceName {
      parts.append("and \(counted(progress.misfits, "viewing")) of episodes that \(source) does not list")
    }
    return parts.joined(separator: ", ")
  }
}

extension LoggedViewing {
  fileprivate func sharesLine(with other: LoggedViewing) -> Bool {
    isBareEpisode && other.isBareEpisode && details.day == other.details.day
  }

  private var isBareEpisode: Bool { episode != nil && !details.hasWords }
}
