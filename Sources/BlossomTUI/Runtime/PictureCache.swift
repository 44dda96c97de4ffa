import Catalog
import Platform
import Terminal

/// Keeps the pictures that the last frame wanted loading, cancels the rest, and holds those that are ready.
@MainActor final class PictureCache {
  /// A picture that has loaded or failed, for the format that it was asked in.
  struct Arrival: Sendable {
    let key: PictureKey
    let format: PictureFormat
    let picture: PreparedPicture?
  }

  private let loader: ImageLoader
  private let deliver: @Sendable (Arrival) -> Void
  private var format: PictureFormat?
  private var ready: Cache<PictureKey, PreparedPicture> = Cache(capacity: 0)
  /// How to cancel each picture that is on its way.
  private var loading: [PictureKey: () -> Void] = [:]
  private var failed: Set<PictureKey> = []

  init(loader: ImageLoader, deliver: @escaping @Sendable (Arrival) -> Void) {
    self.loader = loader
    self.deliver = deliver
  }

  var taskCount: Int { loading.count }

  func picture(_ key: PictureKey) -> PreparedPicture? { ready.use(key) }

  /// Drops everything when the terminal turns out to want another format. The room scales with the screen.
  func adopt(_ wanted: PictureFormat, screen: Size) {
    if wanted != format {
      for cancel in loading.values { cancel() }
      format = wanted
      ready = Cache(capacity: 0)
      loading = [:]
      failed = []
    }
    let pixels: Size = wanted.pixels(for: screen)
    let bytes: Int =
      if wanted.kind == .blocks { 200 * screen.width * screen.height } else { 24 * pixels.width * pixels.height }
    ready.capacity = max(2 << 20, bytes)
  }

  /// Pictures nearby start only once those in view are in, so that they never compete.
  func want(inView: [PictureKey], nearby: [PictureKey]) {
    if !loading.isEmpty {
      let wanted: Set<PictureKey> = Set(inView + nearby)
      for (key, cancel) in loading where !wanted.contains(key) {
        cancel()
        loading[key] = nil
      }
    }
    var missing: [PictureKey] = inView.filter(isMissing)
    if missing.isEmpty { missing = nearby.filter(isMissing) }
    for key in missing where loading[key] == nil { load(key) }
  }

  func take(_ arrival: Arrival) {
    guard arrival.format == format else { return }
    loading.removeValue(forKey: arrival.key)?()
    if let picture = arrival.picture { ready.insert(picture, for: arrival.key, cost: picture.byteCost + 256) }
    if failed.count > 2000 { failed = [] }
    if ready.peek(arrival.key) == nil { failed.insert(arrival.key) }
  }

  func forgetFailures() { failed = [] }

  private func isMissing(_ key: PictureKey) -> Bool { ready.peek(key) == nil && !failed.contains(key) }

  private func load(_ key: PictureKey) {
    guard let format else { return }
    let finish: @Sendable (Bytes?) -> Void = { [deliver] file in
      deliver(Arrival(key: key, format: format, picture: file.flatMap { key.prepare(from: $0, as: format) }))
    }
    switch key.subject {
    case .picture(let picture):
      loading[key] = loader.load(picture, width: format.pixels(for: key.cells).width) { finish(try? $0.get()) }.cancel
    case .scene:
      let painting: Task<Void, Never> = Task.detached { if !Task.isCancelled { finish([]) } }
      loading[key] = painting.cancel
    }
  }
}
