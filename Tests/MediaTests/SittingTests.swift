import Library
import Platform
import Testing

@testable import Media

struct SittingTests {
  private static let evening = Date(timeIntervalSince1970: 1_800_000_000)

  /// A film of 100 minutes. Each stretch is in minutes, is reached by a seek, and is then played.
  private func sitting(_ stretches: [ClosedRange<Int>], resuming: ResumePoint? = nil, at now: Date = evening) -> Sitting
  {
    var sitting = Sitting(length: 6000, resuming: resuming, at: now)
    for stretch in stretches {
      sitting.noteSeek()
      for second in (stretch.lowerBound * 60)...(stretch.upperBound * 60) { sitting.move(to: Double(second)) }
    }
    return sitting
  }

  private func place(in sitting: Sitting) -> ResumePoint? {
    if case .keep(let point) = sitting.keeping(at: Self.evening + 3600) { point } else { nil }
  }

  @Test(arguments: [
    [0...90], [0...1, 3...91], [0...80, 0...1, 80...90], [70...90], [0...40, 42...88, 89...91],
  ])
  func playingPastNinetyPercentIsWatching(stretches: [ClosedRange<Int>]) {
    #expect(sitting(stretches).isWatched)
    #expect(sitting(stretches).keeping(at: Self.evening) == .leave)
  }

  @Test(arguments: [
    [0...89], [95...100], [0...20, 99...100], [0...60, 95...100], [0...88, 100...100], [0...15, 40...45, 88...95],
  ])
  func skippingThereIsNot(stretches: [ClosedRange<Int>]) {
    #expect(!sitting(stretches).isWatched)
  }

  @Test func aSkipInManyStepsCostsWhatItWouldInOne() {
    var held = sitting([0...82])
    for second in stride(from: 82 * 60, through: 86 * 60, by: 5) {
      held.noteSeek()
      held.move(to: Double(second))
    }
    for second in (86 * 60)...(90 * 60) { held.move(to: Double(second)) }
    #expect(held.isWatched)
  }

  @Test(arguments: [(70, 1.0, false), (0, 1.0, true), (70, 30.0, true)])
  func anEndingThatIsPlayedAgainIsNoSecondViewing(fromMinute: Int, daysLater: Double, isWatched: Bool) {
    var again = Sitting(length: 6000, resuming: nil, finished: Self.evening, at: Self.evening + daysLater * 86_400)
    for second in (fromMinute * 60)...6000 { again.move(to: Double(second)) }
    #expect(again.isWatched == isWatched)
  }

  @Test func aLookAtTheEndCostsNothingOnceTheRestIsPlayed() {
    #expect(sitting([0...70, 98...99, 72...90]).isWatched)
    #expect(place(in: sitting([0...70, 98...100]))?.played == 70 * 60)
  }

  @Test func aJumpThatThePlayerDoesNotAnnounceIsNoPlaying() {
    var cutShort = sitting([0...50])
    cutShort.move(to: 5990)
    cutShort.move(to: 6000)
    #expect(!cutShort.isWatched)
    #expect(place(in: cutShort)?.position == 3000)
  }

  @Test func whatWasPlayedBeforeCountsAfterResuming() throws {
    let left = try #require(place(in: sitting([0...88])))
    #expect(left.position == 88 * 60)
    #expect(sitting([88...90], resuming: left).isWatched)
    #expect(!sitting([88...90]).isWatched)
  }

  @Test func aPlaceIsKeptFromTheFirstMinuteAndALookAtTheStartLeavesIt() throws {
    var brief = sitting([])
    for second in 0...59 { brief.move(to: Double(second)) }
    #expect(brief.keeping(at: Self.evening) == .leave)
    #expect(place(in: sitting([0...1]))?.position == 60)
    var over = sitting([30...31, 0...0])
    over.move(to: 1)
    #expect(place(in: over)?.position == 31 * 60)
    for second in 2...10 { over.move(to: Double(second)) }
    #expect(over.keeping(at: Self.evening) == .forget)
  }

  @Test func aShortBreakKeepsTheEveningOnWhichItBegan() throws {
    let left = try #require(place(in: sitting([0...50])))
    #expect(sitting([], resuming: left, at: left.ended + 600).began == Self.evening)
    #expect(sitting([], resuming: left, at: left.ended + 86_400).began == left.ended + 86_400)
  }

  @Test func partsWithAnyNamesComeBackFromTheirAddress() {
    let paths = ["/a/50%;é,1.avi", "/a/%3%x\n2.avi"]
    #expect(EditList.paths(in: EditList.address(of: paths)) == paths)
    #expect(EditList.paths(in: EditList.address(of: ["/a/b.mkv"])) == nil)
    #expect(EditList.paths(in: "edl://a.mkv;b.mkv") == nil)
  }
}
