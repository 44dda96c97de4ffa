import Catalog
import Formats
import Library
import Platform
import Settings
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

/// Whose Blossom a monkey is let loose in. All but the newcomer have films, shows, lists, a diary, videos and
/// unmatched titles.
enum MonkeySetup: CaseIterable {
  case regular, dashboard, keyless, newcomer

  /// For the user's commands, and for the actions that have no key of their own.
  private static let addedKeys: [String: Key] = [
    "Works": .function(2), "Fails": .function(3), "services": .function(4), "changes": .function(5),
    "order": .function(6), "scan": .function(7), "connect": .function(8), "import": .function(9),
    "export": .function(10), "setup": .function(11), "sync": .function(12),
  ]
  private static let settings = #"""
    "playlists": ["\#(FakeServices.playlist)", "PLunknownPlaylist"], "services": ["Ferryflix"],
    "bindings": {"services": "F4", "changes": "F5", "order": "F6", "scan": "F7", "connect": "F8",
                 "import": "F9", "export": "F10", "setup": "F11", "sync": "F12"},
    "sync": "me@server:", "folders": ["~/Videos"],
    "commands": {"Works": {"run": ["true", "{name}"], "key": "F2"},
                 "Fails": {"run": ["false", "{imdb}"], "key": "F3", "terminal": true}}
    """#

  private static let videos = [
    "Amber Harbour (2020).mkv", "Jade Harbour (2010).mkv", "Amber.Street.S02E01.mkv", "Amber.Street.S08E01.mkv",
    "Picnic.mkv",
  ]

  static func key(for action: Action) -> Key? { action.defaultKeys.first ?? addedKeys[action.name] }

  @MainActor func start() async throws -> Story {
    let folder = try ScratchFolder()
    if self != .newcomer { try await Self.fillLibrary(in: folder) }
    for video in self == .newcomer ? [] : Self.videos { try folder.write(video, to: "Videos/" + video) }
    let rows = #", "rows": ["up-next", "for-you", "trending-tv", "downloads", "upcoming", "list:Best"]"#
    let story = try await Story(
      config: "{\(Self.settings)\(self == .dashboard ? rows : "")}",
      secrets: self == .keyless ? [] : Keys.Secret.allCases,
      lastSearch: self == .regular ? LastSearch(query: "amber", scope: .person) : LastSearch(),
      dashboard: self == .dashboard ? ["upcoming", "up-next", "calendar", "top-tv"] : nil, sharing: folder)
    try #require(story.state.context.config.warnings.isEmpty)
    // A sign-in's panel stays only while its server has not answered.
    for part in ["/pins", "/System/Info"] { story.services.hold(part) }
    story.host.hasBrowser = self == .newcomer
    return story
  }

  private static func fillLibrary(in folder: ScratchFolder) async throws {
    let library = LibraryStore(path: folder["downloads.sqlite"], now: { Story.start })
    let unmatched = try folder.write((10..<40).map { "Film \($0)x\n" }.joined() + "Amber (2020)", to: "titles.txt")
    _ = try await Importer(library: library, lookup: nil).run(ImportBatch(contentsOf: unmatched), dryRun: false) { _ in
    }

    var setup = CatalogClient.Setup()
    let services = FakeServices()
    setup.keys = services.keys
    setup.transport = services
    let catalog = CatalogClient(setup)
    let films = (0..<4).map { Item(id: ItemID(.tmdb, .movie, "10000\($0)"), name: Invented.name("Harbour", $0)) }
    let shows = (0..<3).map { Item(id: ItemID(.tmdb, .tv, "10000\($0)"), name: Invented.name("Street", $0)) }
    // A command asks before it is given a name that looks like an option.
    let dashed = Item(id: ItemID(.tmdb, .movie, "1"), name: "-30-")
    let today = Day(localAt: Story.start)
    let changes: [Change] = [
      .add(([dashed] + films + shows).map { Addition($0) }, list: "Best"),
      .viewing(Subject(films[0]), .log(ViewingDetails(day: today, rating: 9, note: "Wet.\nWindy."))),
      .viewing(Subject(films[0]), .log(ViewingDetails(day: today.adding(days: -400)))),
      .viewing(Subject(films[1]), .log(ViewingDetails(day: nil))),
      .viewing(Subject(shows[0], .season(1)), .toggle),
      .viewing(Subject(shows[1], .next), .toggle),
      .setStatus(shows[1], .paused),
      .rate([films[0], shows[0]], 9),
    ]
    for change in changes {
      let receipt = try await library.apply(change, fetchingWith: catalog)
      try #require(receipt.didChange, "\(receipt.summary)")
    }
    // A film of a collection comes to the user's service.
    let arrived = try await catalog.detail(of: ItemID(.tmdb, .movie, "100011"))
    var absent = arrived
    absent.availability?.stream = []
    try await library.apply(.save(arrived.item, nil))
    for detail in [absent, arrived] {
      try await library.refresh(arrived.item.id, with: detail)
      try await library.noteNews(services: arrived.availability?.stream ?? [])
    }
  }
}
