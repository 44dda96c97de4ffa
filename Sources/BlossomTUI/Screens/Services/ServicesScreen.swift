import Catalog
import Platform
import Terminal

/// Lets the user pick a region and their streaming services from TMDB's lists, and keeps them in config.json.
struct ServicesScreen: Screen {
  enum Line: Equatable {
    /// Leads to the regions.
    case changeRegion
    case service(String)
    case region(Region)
  }

  private(set) var region: String
  private(set) var chosen: [String]
  private(set) var offers: OffersJob.Answer?
  private(set) var field: TextField = .init()
  private(set) var position: ListPosition = .init(index: 1)
  private(set) var isChoosingRegion: Bool = false

  init(_ context: Context) {
    region = context.region
    chosen = context.config.services
  }

  var isTyping: Bool { true }

  /// A service that the user has but TMDB does not list here stays, so that it can be seen and taken off.
  var lines: [Line] {
    guard case .success(let found) = offers else { return [] }
    let typed = field.text.trimmed.folded
    func fits(_ name: String) -> Bool { typed.isEmpty || (" " + name.folded).contains(" " + typed) }
    guard !isChoosingRegion else {
      let code: [Region] = Audience.region(typed).map { [Region(code: $0, name: $0)] } ?? []
      let regions =
        found.regions.filter { $0.code == code.first?.code } + found.regions.filter { fits($0.name) }
      return (regions + (found.regions.isEmpty ? code : [])).uniqued(by: \.code).map(Line.region)
    }
    let services = (found.services + chosen).uniqued(by: StreamingService.key)
    return (fits("region") ? [.changeRegion] : []) + services.filter(fits).map(Line.service)
  }

  func has(_ service: String) -> Bool { chosen.contains { StreamingService.key($0) == StreamingService.key(service) } }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    guard offers == nil else { return [] }
    let offered = Subscription<Self>(OffersJob(region: region)) { screen, answer, _ in
      screen.offers = answer
      screen.position = ListPosition(index: screen.field.text.isEmpty ? 1 : 0)
    }
    return [offered]
  }

  func handler(for action: Action) -> Handler? {
    guard action.isMove else { return nil }
    return { screen, context in screen.move(action, context) }
  }

  mutating func type(_ input: Input, _ context: inout Context) -> Bool {
    switch input {
    case .key(.enter):
      if case .failure = offers { offers = nil } else { confirm(&context) }
    case .key(.tab): choose()
    case .key(" ") where field.text.isEmpty: choose()
    case .key(.escape) where isChoosingRegion: showServices()
    case .key(.escape): context.closesPage = true
    default:
      let outcome = field.take(input)
      if outcome == .edited { position = ListPosition() }
      return outcome != .ignored
    }
    return true
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(_, let index) = spot else { return false }
    position.index = index
    choose()
    return false
  }

  mutating func settle(_ context: inout Context) {
    position.settle(count: lines.count, columns: 1, lines: max(1, listArea(context).height))
  }

  private mutating func move(_ action: Action, _ context: Context) {
    position.move(action, count: lines.count, columns: 1, lines: listArea(context).height)
  }

  private mutating func choose() {
    switch lines[safe: position.index] {
    case .changeRegion:
      isChoosingRegion = true
      field = TextField()
      position = ListPosition()
    case .region(let picked):
      region = picked.code
      offers = nil
      showServices()
    case .service(let name):
      let others = chosen.filter { StreamingService.key($0) != StreamingService.key(name) }
      chosen = has(name) ? others : others + [name]
      if !field.text.isEmpty { showServices() }
    case nil: break
    }
  }

  private mutating func showServices() {
    isChoosingRegion = false
    field = TextField()
    position = ListPosition(index: 1)
  }

  /// Enter saves. It first takes the service that was typed, or the selected one if none has been chosen.
  private mutating func confirm(_ context: inout Context) {
    guard let line = lines[safe: position.index] else { return }
    guard case .service(let name) = line else { return choose() }
    let hasNone = chosen.isEmpty && context.config.services.isEmpty
    if !has(name) && (!field.text.isEmpty || hasNone) { chosen.append(name) }
    context.effects.append(
      .chooseServices(ServiceChoice(before: context.config.services, after: chosen, region: region)))
    context.closesPage = true
  }
}

/// Fetches TMDB's regions, and the services of one.
struct OffersJob: Job {
  typealias Answer = Result<(regions: [Region], services: [String]), CatalogError>

  let region: String

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    await Result { () async throws(CatalogError) in
      (try await backend.catalog.regions(), try await backend.catalog.streamingServices(in: region))
    }
  }
}
