import Catalog
import Imaging
import Platform
import Terminal

/// Keeps the pictures that the last frame wanted loading, cancels the rest, and holds those that are ready.
@MainActor final class PictureStock {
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
  private var loading: [PictureKey: ImageLoader.Token] = [:]
  private var failed: Set<PictureKey> = []

  init(loader: ImageLoader, deliver: @escaping @Sendable (Arrival) -> Void) {
    (self.loader, self.deliver) = (loader, deliver)
  }

  func picture(_ key: PictureKey) -> PreparedPicture? { ready.use(key) }

  /// Drops everything when the terminal turns out to want another format. The room scales with the screen.
  func adopt(_ wanted: PictureFormat, screen: Size) {
    if wanted != format {
      for token in loading.values { token.cancel() }
      (format, ready, loading, failed) = (wanted, Cache(capacity: 0), [:], [])
    }
    let pixels: Size = wanted.pixels(for: screen)
    ready.capacity = max(
      2 << 20, wanted.kind == .blocks ? 200 * screen.width * screen.height : 24 * pixels.width * pixels.height)
  }

  /// Pictures nearby start only once those in view are in, so that they never compete.
  func want(inView: [PictureKey], nearby: [PictureKey]) {
    if !loading.isEmpty {
      let wanted: Set<PictureKey> = Set(inView + nearby)
      for (key, token) in loading where !wanted.contains(key) {
        token.cancel()
        loading[key] = nil
      }
    }
    let missing: [PictureKey] = inView.filter(isMissing)
    for key in missing.isEmpty ? nearby.filter(isMissing) : missing where loading[key] == nil { load(key) }
  }

  func take(_ arrival: Arrival) {
    guard arrival.format == format else { return }
    loading.removeValue(forKey: arrival.key)?.cancel()
    if let picture = arrival.picture { ready.insert(picture, for: arrival.key, cost: picture.byteCost + 256) }
    if failed.count > 2000 { failed = [] }
    if ready.peek(arrival.key) == nil { failed.insert(arrival.key) }
  }

  func forgetFailures() { failed = [] }

  private func isMissing(_ key: PictureKey) -> Bool { ready.peek(key) == nil && !failed.contains(key) }

  private func load(_ key: PictureKey) {
    guard let format else { return }
    let pixels: Size = format.pixels(for: key.cells)
    loading[key] = loader.load(key.picture, width: pixels.width) { [deliver] result in
      let aspect: Double =
        Double(key.cells.width * format.cell.width) / Double(max(1, key.cells.height * format.cell.height))
      var bitmap: Bitmap? = try? Bitmap.decode(result.get(), filling: pixels.width, pixels.height, aspect: aspect)
      if let colour = key.fade {
        bitmap?.fadeLeft(into: colour, share: 0.4)
        bitmap?.fadeBottom(into: colour, share: 0.25)
      }
      deliver(Arrival(key: key, format: format, picture: bitmap.map { format.prepare($0, cells: key.cells) }))
    }
  }
}
