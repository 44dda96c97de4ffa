import Platform
import TestSupport
import Testing

@testable import Catalog

struct ImageLoaderTests {
  let bench = Bench()
  let picture = Picture(FakeServices.origin + "/pictures/w{w}.png", widths: [100, 200], aspect: 1)
  let finished = Locked([String]())

  private func load(_ picture: Picture, with loader: ImageLoader) async -> Result<Bytes, CatalogError> {
    await withCheckedContinuation { continuation in
      _ = loader.load(picture, width: 150) { continuation.resume(returning: $0) }
    }
  }

  private func start(_ card: String, with loader: ImageLoader) -> ImageLoader.Token {
    loader.load(picture, width: 150) { _ in finished.withLock { $0.append(card) } }
  }

  @Test func aKeptCopyThatIsTooSmallServesOnlyWhenTheServerFails() async throws {
    let setUp: (inout CatalogClient.Setup) -> Void = { $0.keptPicture = { _, width in width < 100 ? [1] : nil } }
    #expect(try await load(picture, with: bench.client(adjust: setUp).images).get().count > 1)
    bench.services.fail()
    #expect(try await load(picture, with: bench.client(adjust: setUp).images).get() == [1])
  }

  @Test func cardsShareOneDownloadThatOutlivesTheFirstToLeave() async throws {
    let loader = bench.client().images
    bench.services.hold()
    let tokens = ["a", "b", "c"].map { start($0, with: loader) }
    try await waitUntil("the download starts") { bench.services.held.count == 1 }
    tokens[0].cancel()
    bench.services.release()
    try await waitUntil("two cards have it") { finished.withLock { $0.count } == 2 }
    #expect(finished.withLock { $0.sorted() } == ["b", "c"])
    #expect(try await load(picture, with: loader).get() == Media.picture(named: "/pictures/w200.png"))
    #expect(bench.services.calls.map(\.path) == ["/pictures/w200.png"])
  }

  @Test func theLastToLeaveAbortsItAndANewcomerStartsAfresh() async throws {
    let loader = bench.client().images
    bench.services.hold()
    let tokens = ["a", "b"].map { start($0, with: loader) }
    try await waitUntil("the download starts") { bench.services.held.count == 1 }
    for token in tokens { token.cancel() }
    _ = start("c", with: loader)
    try await waitUntil("it is aborted") { bench.services.cancelled.count == 1 }
    tokens[0].cancel()
    bench.services.release()
    try await waitUntil("the newcomer has it") { finished.withLock { !$0.isEmpty } }
    #expect(finished.withLock { $0 } == ["c"])
  }

  @Test(arguments: [Answer.status(404), .status(400), .status(403), .text("<html>")])
  func theGivenAddressStandsInForASizeThatIsRefused(answer: Answer) async throws {
    let folder = try ScratchFolder()
    let cover = Picture(
      picture.template, widths: [300], aspect: 1, fallback: FakeServices.origin + "/pictures/given.png")
    bench.services.answer("w300", with: answer)
    for isOffline in [false, true] {
      let loader = bench.client { ($0.disk, $0.isOffline) = (DiskCache(folder: folder.path), isOffline) }.images
      #expect(try await load(cover, with: loader).get() == Media.picture(named: "/pictures/given.png"))
    }
    withExtendedLifetime(folder) {}
  }

  @Test func whatIsNoPictureOrTooLargeIsRefused() async {
    let huge = Reply(bytes: [0xFF, 0xD8] + Bytes(repeating: 0, count: Limits.pictureBytes - 1))
    for (answer, reason) in [(Answer.text("<html>"), CatalogError.Reason.unreadable), (.reply(huge), .tooLarge)] {
      bench.services.answer(with: answer)
      let result = await load(picture, with: bench.client().images)
      #expect(result.map(\.count).mapError(\.reason) == .failure(reason))
    }
  }
}
