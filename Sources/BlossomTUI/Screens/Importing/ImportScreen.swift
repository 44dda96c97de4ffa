import Library
import Platform
import Settings
import Terminal

/// Chooses a file to import, and then shows the import's progress and its report. The import itself outlives the page.
struct ImportScreen: Screen {
  private(set) var field: TextField = .init(limit: 4096)
  private(set) var found: PathsJob.Answer?
  /// Among the offers. Nil leaves Enter to what is typed.
  private(set) var selection: Int?
  private(set) var problem: String?
  private(set) var scroll: Int = 0
  private(set) var isChoosing: Bool = true
  /// The report, wrapped for `reportWidth`.
  private(set) var report: [Canvas.Span] = []
  private var reportWidth: Int?
  /// Enter or Tab, if it came before the disk had answered for what is typed.
  private var waitingKey: Key?

  var isTyping: Bool { isChoosing }
  var offers: [PathsJob.Offer] { found?.offers ?? [] }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    guard isChoosing, !isCurrent else { return [] }
    let looking = Subscription<Self>(PathsJob(typed: field.text)) { screen, answer, context in
      screen.found = answer
      screen.selection = if answer.typed.isEmpty && !answer.offers.isEmpty { 0 } else { nil }
      if let key = screen.waitingKey.take() { screen.take(key, &context) }
    }
    return [looking]
  }

  func handler(for action: Action) -> Handler? {
    guard !isChoosing else { return nil }
    switch action {
    case .back: return { screen, context in screen.close(&context) }
    case .open where !report.isEmpty: return { screen, context in screen.showWhatCame(&context) }
    case .import where !report.isEmpty: return { _, context in context.importing = nil }
    case _ where action.isMove: return { screen, context in screen.scrollReport(action, context) }
    default: return nil
    }
  }

  mutating func type(_ input: Input, _ context: inout Context) -> Bool {
    guard isChoosing else { return false }
    switch input {
    case .key(.escape): context.closesPage = true
    case .key(.enter): take(.enter, &context)
    case .key(.tab): take(.tab, &context)
    case .key(.down): if !offers.isEmpty { selection = min(selection.map { $0 + 1 } ?? 0, offers.count - 1) }
    case .key(.up): selection = selection.flatMap { $0 > 0 ? $0 - 1 : nil }
    default:
      let outcome: TextField.Outcome = field.take(input)
      if outcome == .edited { startOver() }
      return outcome != .ignored
    }
    return true
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard isChoosing, case .card(_, let index) = spot else { return false }
    if selection == index { take(.enter, &context) } else { selection = index }
    return false
  }

  mutating func settle(_ context: inout Context) {
    if case .failed(let cause) = context.importing {
      problem = cause
      context.importing = nil
    }
    isChoosing = context.importing == nil
    guard case .done(_, let finished) = context.importing else {
      report = []
      reportWidth = nil
      scroll = 0
      return
    }
    let area: Rect = reportArea(context)
    if reportWidth != area.width { report = Self.lines(of: finished, width: area.width, context.theme) }
    reportWidth = area.width
    scroll = scroll.clamped(0, report.count - area.height)
  }

  private var isCurrent: Bool { found?.typed == field.text }

  private mutating func startOver() {
    selection = nil
    problem = nil
    waitingKey = nil
  }

  private mutating func take(_ key: Key, _ context: inout Context) {
    guard isCurrent, let found else {
      waitingKey = key
      return
    }
    let chosen: PathsJob.Offer? = selection.flatMap { offers[safe: $0] }
    guard key == .enter else { return complete(to: chosen?.text ?? Self.sharedStart(of: offers)) }
    if let chosen {
      // A folder that is no export is one to look in.
      guard !chosen.isFolder || chosen.source != nil else { return complete(to: chosen.text) }
      return start(chosen.path, &context)
    }
    if let facts = found.facts, facts.isFolder || facts.isRegular { return start(found.path, &context) }
    problem = if found.typed.isEmpty { "Type the path of a file first." } else { "There is no such file." }
  }

  private mutating func start(_ path: String, _ context: inout Context) {
    problem = nil
    context.startImport(ImportRequest(path: path))
  }

  private mutating func complete(to text: String) {
    guard text.count >= field.text.count, text != field.text else { return }
    field = TextField(text, limit: field.limit)
    startOver()
  }

  private static func sharedStart(of offers: [PathsJob.Offer]) -> String {
    offers.reduce(offers.first?.text ?? "") { shared, offer in
      String(zip(shared, offer.text).prefix { $0 == $1 }.map(\.0))
    }
  }

  private func close(_ context: inout Context) {
    if case .done = context.importing { context.importing = nil }
    context.closesPage = true
  }

  private func showWhatCame(_ context: inout Context) {
    guard case .done(_, let finished) = context.importing else { return }
    close(&context)
    context.viewToShow = if finished.viewings > 0 { .diary } else { .titles(.all) }
  }

  private mutating func scrollReport(_ action: Action, _ context: Context) {
    scroll = action.scrolling(from: scroll, page: reportArea(context).height, end: report.count)
  }
}
