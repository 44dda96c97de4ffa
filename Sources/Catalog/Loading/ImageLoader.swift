import Platform

/// Loads picture files. Those who want the same file share one download, and the last to cancel aborts it.
package final class ImageLoader: Sendable {
  /// Gives a copy that is kept elsewhere, if there is one that looks sharp at this width. Any copy does at width 0.
  package typealias KeptPictures = @Sendable (Picture, _ width: Int) async -> Bytes?
  package typealias Completion = @Sendable (Result<Bytes, CatalogError>) -> Void

  /// One caller's interest in a download.
  package struct Token: Sendable {
    fileprivate let loader: ImageLoader
    fileprivate let url: String
    fileprivate let id: Int

    /// The completion is not called, unless it has begun already.
    package func cancel() { loader.leave(url, id: id) }
  }

  private struct Download {
    let id: Int
    let task: Task<Void, Never>
    var completions: [Int: Completion]
  }

  private struct State {
    var downloads: [String: Download] = [:]
    var lastID: Int = 0
  }

  private static let service: Service = .init(name: "The picture server")

  private let fetcher: Fetcher
  private let saved: KeptPictures
  private let state: Locked<State> = .init(State())

  init(fetcher: Fetcher, saved: @escaping KeptPictures = { _, _ in nil }) {
    self.fetcher = fetcher
    self.saved = saved
  }

  package func load(_ picture: Picture, width: Int, completion: @escaping Completion) -> Token {
    let url: String = picture.url(forWidth: width)
    return state.withLock { state in
      state.lastID += 1
      let id: Int = state.lastID
      if state.downloads[url] == nil {
        let task: Task<Void, Never> = Task {
          let result = await Result { () async throws(CatalogError) in try await find(picture, width: width) }
          finish(url, download: id, with: result)
        }
        state.downloads[url] = Download(id: id, task: task, completions: [:])
      }
      state.downloads[url]?.completions[id] = completion
      return Token(loader: self, url: url, id: id)
    }
  }

  func download(_ picture: Picture, at url: String, isWhole: @escaping @Sendable (Bytes) -> Bool = { _ in true })
    async throws(CatalogError) -> Bytes
  {
    func fetch(_ url: String, _ freshness: Freshness) async throws(CatalogError) -> Bytes {
      try await fetcher.with(freshness: freshness)(Self.endpoint(url, isWhole: isWhole))
    }
    do { return try await fetch(url, .recent) } catch {
      guard let fallback = picture.fallback, error.reason != .cancelled else { throw error }
      guard error.isOutage else { return try await fetch(fallback, .recent) }
      // A host that is down is not asked again, but the fallback may be what was cached.
      guard let file = try? await fetch(fallback, .stored) else { throw error }
      return file
    }
  }

  private func find(_ picture: Picture, width: Int) async throws(CatalogError) -> Bytes {
    let url: String = picture.url(forWidth: width)
    if let cached = try? await fetcher.with(freshness: .stored)(Self.endpoint(url)) { return cached }
    if let kept = await saved(picture, width) { return kept }
    do { return try await download(picture, at: url) } catch {
      guard error.reason != .cancelled, let small = await saved(picture, 0) else { throw error }
      return small
    }
  }

  private static func endpoint(
    _ url: String, isWhole: @escaping @Sendable (Bytes) -> Bool = { _ in true }
  ) -> Endpoint<Bytes> {
    Endpoint(service: service, url: url, caching: .onDisk(hours: 30 * 24), sizeLimit: Limits.pictureBytes) {
      (file: Bytes) throws(CatalogError.Reason) -> Bytes in
      let signatures: [Bytes] = [[0xFF, 0xD8], [0x89, 0x50, 0x4E, 0x47], Bytes("RIFF".utf8)]
      guard signatures.contains(where: file.starts), isWhole(file) else { throw .unreadable }
      return file
    }
  }

  private func finish(_ url: String, download id: Int, with result: Result<Bytes, CatalogError>) {
    // An aborted download may end after a new one has begun for the same address.
    let finished: Download? = state.withLock { state in
      guard state.downloads[url]?.id == id else { return nil }
      return state.downloads.removeValue(forKey: url)
    }
    guard let finished else { return }
    for completion in finished.completions.values { completion(result) }
  }

  private func leave(_ url: String, id: Int) {
    let abandoned: Download? = state.withLock { state in
      state.downloads[url]?.completions[id] = nil
      guard state.downloads[url]?.completions.isEmpty == true else { return nil }
      return state.downloads.removeValue(forKey: url)
    }
    abandoned?.task.cancel()
  }
}
