import Catalog
import Platform

/// All six services, with invented titles in their real shapes. It is a `Transport`, and `LoopbackServer` serves it.
///
/// Paths start with `/tmdb/3`, `/youtube/v3`, `/feeds`, `/pexels`, `/itunes`, `/tvmaze`, `/cinemeta`, `/pictures`,
/// `/previews` or `/watch`. Wherever a method takes `part`, it means the requests whose path and query contain it.
package final class FakeServices: Transport {
  package static let tmdbKey = "0123456789abcdef0123456789abcdef"
  package static let tmdbToken = "eyJpbnZlbnRlZA.cmVhZC10b2tlbg.c2lnbmF0dXJl"
  package static let youTubeKey = "invented-youtube-key-5c1f"
  package static let pexelsKey = "invented-pexels-key-9b7e"
  package static let playlist = "PLinventedPlaylist01"
  /// The address of the in-process services. No such host can exist.
  package static let origin = "http://services.invalid"

  private struct State {
    var calls: [Call] = []
    var cancelled: [Call] = []
    var overrides: [@Sendable (Call) -> Answer?] = []
    var holds: Set<String> = []
    var waiting: [Int: (call: Call, continuation: CheckedContinuation<Void, Never>)] = [:]

    func isHeld(_ call: Call) -> Bool { holds.contains { $0.isEmpty || call.target.contains($0) } }
  }

  private let state = Locked(State())

  package init() {}

  /// Every address, and all three keys, for use in this process.
  package var keys: Keys { keys(with: Keys.Secret.allCases) }

  package func keys(with secrets: [Keys.Secret], origin: String = origin) -> Keys {
    do {
      let file = try SettingsFile(bytes: Bytes(Self.keysJSON(origin: origin, with: secrets).utf8), path: "keys.json")
      return try Keys(file: file, environment: [:])
    } catch {
      preconditionFailure("\(error)")
    }
  }

  package static func keysJSON(origin: String, with secrets: [Keys.Secret] = Keys.Secret.allCases) -> String {
    let values: [Keys.Secret: String] = [.tmdbAPIKey: tmdbKey, .youtubeAPIKey: youTubeKey, .pexelsAPIKey: pexelsKey]
    return """
      {\(secrets.map { "\"\($0)\": \"\(values[$0] ?? "")\"," }.joined())
      "tmdbBaseURL": "\(origin)/tmdb", "tmdbImageURL": "\(origin)/pictures",
      "youtubeSearchURL": "\(origin)/youtube/v3/search", "youtubeBaseURL": "\(origin)",
      "pexelsBaseURL": "\(origin)/pexels", "itunesBaseURL": "\(origin)/itunes",
      "tvmazeBaseURL": "\(origin)/tvmaze", "cinemetaBaseURL": "\(origin)/cinemeta",
      "plexAccountURL": "\(origin)/plex-account"}
      """
  }

  /// Every request so far, in order of arrival.
  package var calls: [Call] { state.withLock { $0.calls } }

  package func calls(to part: String) -> [Call] { calls.filter { $0.target.contains(part) } }

  /// The held requests that their senders gave up.
  package var cancelled: [Call] { state.withLock { $0.cancelled } }

  /// The requests that are being held now.
  package var held: [Call] { state.withLock { $0.waiting.sorted { $0.key < $1.key }.map(\.value.call) } }

  /// The newest override is asked first. Nil leaves the request to the others, and then to the fixtures.
  package func override(_ answer: @escaping @Sendable (Call) -> Answer?) {
    state.withLock { $0.overrides.insert(answer, at: 0) }
  }

  package func answer(_ part: String = "", with answer: Answer, times: Int = .max) {
    let left = Locked(times)
    override { call in
      guard part.isEmpty || call.target.contains(part) else { return nil }
      return left.withLock { left in
        left -= 1
        return left >= 0 ? answer : nil
      }
    }
  }

  package func fail(_ part: String = "", with reason: CatalogError.Reason = .unreachable, times: Int = .max) {
    answer(part, with: .failure(reason), times: times)
  }

  package func removeOverrides() { state.withLock { $0.overrides = [] } }

  /// Keeps requests unanswered until `release` is called with the same `part`.
  package func hold(_ part: String = "") { state.withLock { _ = $0.holds.insert(part) } }

  package func release(_ part: String = "") {
    state.withLock { state in
      state.holds.remove(part)
      for (id, waiter) in state.waiting where !state.isHeld(waiter.call) {
        state.waiting.removeValue(forKey: id)?.continuation.resume()
      }
    }
  }

  package func releaseAll() {
    for part in state.withLock({ $0.holds }) { release(part) }
  }

  package func send(_ request: Request) async throws(CatalogError.Reason) -> Response {
    let origin = WebAddress.origin(of: request.url) ?? ""
    let headers = Dictionary(uniqueKeysWithValues: request.headers.map { ($0.lowercased(), $1) })
    switch await answer(
      to: Call(
        origin: origin, target: String(request.url.dropFirst(origin.count)), headers: headers, body: request.body))
    {
    case .failure(let reason): throw reason
    case .reply(let reply):
      guard reply.body.count <= request.sizeLimit else { throw .tooLarge }
      var response = Response(status: reply.status, body: reply.body)
      response.retryAfter = reply.headers["Retry-After"].flatMap { Int($0) }.map { .seconds($0) }
      response.tag = reply.headers["ETag"]
      response.redirect = reply.headers["Location"].map { $0.hasPrefix("/") ? origin + $0 : $0 }
      return response
    }
  }

  func answer(to call: Call) async -> Answer {
    let id = state.withLock {
      $0.calls.append(call)
      return $0.calls.count
    }
    await withTaskCancellationHandler {
      await withCheckedContinuation { continuation in
        state.withLock {
          if $0.isHeld(call) && !Task.isCancelled {
            $0.waiting[id] = (call, continuation)
          } else {
            continuation.resume()
          }
        }
      }
    } onCancel: {
      state.withLock { $0.waiting.removeValue(forKey: id) }?.continuation.resume()
    }
    if Task.isCancelled {
      state.withLock { $0.cancelled.append(call) }
      return .failure(.cancelled)
    }
    for override in state.withLock({ $0.overrides }) {
      if let answer = override(call) { return answer }
    }
    return .reply(Self.fixture(for: call) ?? Reply(404, #"{"success":false,"status_code":34}"#))
  }

  private static func fixture(for call: Call) -> Reply? {
    let path = call.path.split(separator: "/").map(String.init)
    let rest = Array(path.dropFirst())
    return switch path.first {
    case "tmdb": FakeTMDB(call: call).reply(to: Array(rest.dropFirst()))
    case "youtube": FakeYouTube(call: call).reply(to: rest.last ?? "")
    case "feeds": FakeYouTube(call: call).feed
    case "pexels": FakePexels(call: call).reply(to: rest)
    case "itunes": FakeITunes(call: call).reply(to: rest)
    case "tvmaze": FakeTVmaze(call: call).reply(to: rest)
    case "cinemeta": FakeCinemeta(call: call).reply(to: rest)
    case "pictures": Reply(bytes: Media.picture(named: call.path))
    case "previews": Reply(bytes: Media.silence)
    case "watch": Reply(bytes: Media.clip)
    default: nil
    }
  }
}
