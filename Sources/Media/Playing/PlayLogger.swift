import Catalog
import Library
import Platform

/// Takes a file that has been played to its end into the diary, by way of the shelf, where nothing can lose it.
struct PlayLogger: Sendable {
  /// How long a store that another program holds is waited for. The play is safe meanwhile.
  private static let patience: Duration = .seconds(5)

  let keeper: FileKeeper
  let report: @Sendable (PlayNews) -> Void

  /// One that `isSeen` was followed to its end. Of any other, the user is asked.
  func log(_ file: ShelvedFile, began: Date, isSeen: Bool) async {
    let id = Int.random(in: 0 ... .max)
    let video: Video = file.copy.videos.first ?? file.video
    do {
      guard try await keeper.library.keepPlay(id, ofVideo: video.key, began: began, isSeen: isSeen) else {
        return report(.trouble("\(file.name) was also playing elsewhere, and is logged only once."))
      }
    } catch {
      return await logWithoutShelf(file, id: id, began: began, isSeen: isSeen, after: error)
    }
    for news in await keeper.library.logWaitingPlays(within: Self.patience) { report(news) }
    // If the shelf can't be read, that has just been told.
    guard let play = try? await keeper.library.waitingPlays().first(where: { $0.id == id }), !play.isReady else {
      return
    }
    report(.waiting(play))
  }

  private func logWithoutShelf(_ file: ShelvedFile, id: Int, began: Date, isSeen: Bool, after fault: StoreError) async {
    let play = Play(id: id, of: file, began: began)
    var cause: StoreError = fault
    if isSeen && play.isReady {
      do {
        let receipt: Receipt = try await keeper.library.apply(.played(play))
        if receipt.refusal == nil { return report(.logged(play, receipt)) }
      } catch {
        cause = error
      }
    }
    report(.trouble("\(file.name) could not be logged, so mark it watched yourself. \(cause)"))
  }
}

extension LibraryStore {
  /// Logs the plays that need no word from the user, and lets viewings follow their files' corrections. What fails
  /// stays on the shelf for the next try.
  package nonisolated func logWaitingPlays(within patience: Duration) async -> [PlayNews] {
    let news = Locked<[PlayNews]>([])
    let logging = Task<Void, Never> {
      let all: [PlayNews] = await logWaitingPlays()
      news.withLock { $0 = all }
    }
    await TimeSource.system.wait(for: [logging], cancellingAfter: patience)
    return news.withLock { $0 }
  }

  private nonisolated func logWaitingPlays() async -> [PlayNews] {
    let ready: [Play]
    do { ready = try await waitingPlays().filter(\.isReady) } catch {
      return [.trouble("What was played is kept, and will be logged later. \(error)")]
    }
    var news: [PlayNews] = []
    for play in ready {
      do {
        let receipt: Receipt = try await log(play)
        news.append(receipt.refusal.map { .trouble("\(play.name) is not logged yet. \($0)") } ?? .logged(play, receipt))
      } catch {
        return news + [.trouble("\(play.name) is kept, and will be logged later. \(error)")]
      }
    }
    do {
      if let receipt = try await moveMisfiledViewings() { news.append(.moved(receipt)) }
    } catch {
      news.append(.trouble("What a corrected file had logged will be moved later. \(error)"))
    }
    return news
  }
}
