import Catalog
import Platform

/// A Jellyfin or a Plex with one user, whose library and state a test changes. It answers through `FakeServices`.
package final class FakeMediaServer: Sendable {
  package struct Video: Sendable {
    package var id: String
    let title: InventedTitle
    package var episodes: [Int] = []
    package var path: String
    package var hasIDs = true
    package var isHomeVideo = false
    /// The id of the film whose later part it is. No listing has it.
    var film: String?
    package var isWatched = false
    package var count = 0
    package var lastPlayed: Date?
    package var position = 0
  }

  package struct State: Sendable {
    package var videos: [Video] = []
    package var history: [(video: Video, at: Date, account: Int)] = []
    package var token = "first-token-3f9a"
    package var majorVersion = 10
    package var sharesHistory = true
    package var takesCodes = true
    package var bytes = Media.clip(seconds: FakeMediaServer.seconds)
    package var obeysRanges = true
    package var sendsTags = true
    /// The next streams stop after this many bytes each.
    package var cuts: [Int] = []
    /// What it was told of playing, such as `stopped 70`.
    package var reports: [String] = []
    var polls = 0
    var lastID = 0
  }

  package static let seconds = 300
  package static let user = "7"
  package static let code = "246813"
  package static let password = "p\"ä ss\\"

  package let kind: ServerAccount.Kind
  package let state = Locked(State())
  let now: @Sendable () -> Date

  package init(_ kind: ServerAccount.Kind, on services: FakeServices, now: @escaping @Sendable () -> Date = { Date() })
  {
    self.kind = kind
    self.now = now
    services.override { [self] call in
      guard call.path.hasPrefix("/" + kind.rawValue) else { return nil }
      return .reply(state.withLock { kind == .jellyfin ? jellyfin(call, &$0) : plex(call, &$0) })
    }
  }

  package func account(at origin: String) -> ServerAccount {
    let token = state.withLock { $0.token }
    return ServerAccount(kind: kind, name: "den", url: "\(origin)/\(kind)", token: token, user: Self.user)
  }

  /// Amber Harbour is 0. Returns its id.
  @discardableResult
  package func addFilm(_ number: Int) -> String {
    let title = InventedTitle(kind: .movie, id: 100_000 + number)
    return add(title, episodes: [], path: "/films/\(title.name).mkv")
  }

  /// One file of Amber Street's first season.
  @discardableResult
  package func addEpisodes(_ numbers: Int...) -> String {
    add(InventedTitle(kind: .tv, id: 100_000), episodes: numbers, path: "D:\\shows\\street\\\(numbers[0]).mkv")
  }

  /// For Jellyfin. Returns the new part's id.
  @discardableResult
  package func addPart(to id: String) -> String {
    state.withLock { state in
      let number = state.videos.count { $0.film == id } + 2
      let title = InventedTitle(kind: .movie, id: 100_000)
      state.videos.append(Video(id: "\(id)p\(number)", title: title, path: "/films/disc \(number).mkv", film: id))
      return "\(id)p\(number)"
    }
  }

  package func change(_ id: String, _ change: (inout Video) -> Void) {
    state.withLock { state in
      for index in state.videos.indices where state.videos[index].id == id { change(&state.videos[index]) }
    }
  }

  package subscript(id: String) -> Video? { state.withLock { $0.videos.first { $0.id == id } } }

  /// As on a television, from `began` on. Nil plays it to its end.
  package func play(_ id: String, began: Date, for seconds: Int? = nil) {
    state.withLock { state in
      guard let index = state.videos.firstIndex(where: { $0.id == id }) else { return }
      if kind == .jellyfin { start(index, at: began, &state) }
      reach(seconds ?? Self.seconds, in: index, at: began + Double(seconds ?? Self.seconds), &state)
    }
  }

  package func mark(_ id: String, at moment: Date?) {
    change(id) { video in
      video.isWatched = true
      video.count += 1
      video.lastPlayed = moment
    }
  }

  func start(_ index: Int, at moment: Date, _ state: inout State) {
    state.videos[index].count += 1
    state.videos[index].lastPlayed = moment
    if state.majorVersion < 12 { state.videos[index].isWatched = false }
  }

  func reach(_ position: Int, in index: Int, at moment: Date, _ state: inout State) {
    let isOver = position * 10 > Self.seconds * 9
    state.videos[index].position = isOver || position < 15 ? 0 : position
    if isOver { state.videos[index].isWatched = true }
    guard kind == .plex else { return }
    state.videos[index].lastPlayed = moment
    guard isOver else { return }
    state.videos[index].count += 1
    state.history.append((state.videos[index], moment, 7))
  }

  func stream(_ call: Call, _ state: inout State) -> Reply {
    let size = state.bytes.count
    let asked = call.headers["range"].flatMap { Int($0.filter(\.isNumber)) } ?? 0
    guard asked < size else { return Reply(416, "", headers: ["Content-Range": "bytes */\(size)"]) }
    let first = state.obeysRanges ? asked : 0
    var reply = Reply(state.obeysRanges ? 206 : 200, bytes: Bytes(state.bytes[first...]))
    if state.sendsTags { reply.headers["ETag"] = String(String(decoding: state.bytes, as: UTF8.self).stableHash) }
    if state.obeysRanges { reply.headers["Content-Range"] = "bytes \(first)-\(size - 1)/\(size)" }
    guard !state.cuts.isEmpty else { return reply }
    reply.headers["Content-Length"] = String(reply.body.count)
    reply.headers["Connection"] = "close"
    reply.body = Bytes(reply.body.prefix(state.cuts.removeFirst()))
    return reply
  }

  static func byLastPlayed(_ videos: [Video]) -> [Video] {
    videos.sorted { $0.lastPlayed ?? .distantPast > $1.lastPlayed ?? .distantPast }
  }

  private func add(_ title: InventedTitle, episodes: [Int], path: String) -> String {
    state.withLock { state in
      // Plex has an item for each episode of a file.
      let items = kind == .plex && !episodes.isEmpty ? episodes.map { [$0] } : [episodes]
      let first = String(state.lastID + 1)
      for numbers in items {
        state.lastID += 1
        state.videos.append(Video(id: String(state.lastID), title: title, episodes: numbers, path: path))
      }
      return first
    }
  }
}
