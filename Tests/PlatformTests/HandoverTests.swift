import Platform
import Testing

struct HandoverTests {
  private struct Fault: Error, Equatable { let side: String }

  private func run(makesElsewhere: Bool, failing side: String?) -> (taken: [Int], made: Int, fault: Fault?) {
    let (taken, made) = (Locked<[Int]>([]), Locked(0))
    let make: @Sendable ((Int) throws -> Void) throws -> Void = { give in
      for part in 0..<100 {
        if side == "make" && part == 3 { throw Fault(side: "make") }
        made.withLock { $0 += 1 }
        try give(part)
      }
    }
    let take: @Sendable (Int) throws -> Void = { part in
      if side == "take" && part == 3 { throw Fault(side: "take") }
      taken.withLock { $0.append(part) }
    }
    var fault: Fault?
    do {
      if makesElsewhere {
        try Handover.run(make: make, take: take)
      } else {
        try Handover.run(make: make, takeElsewhere: take)
      }
    } catch {
      fault = error as? Fault
    }
    return (taken.withLock { $0 }, made.withLock { $0 }, fault)
  }

  @Test(arguments: [true, false]) func everyPartArrivesInOrder(makesElsewhere: Bool) {
    #expect(run(makesElsewhere: makesElsewhere, failing: nil).taken == Array(0..<100))
  }

  @Test(arguments: [true, false], ["make", "take"]) func aFailureOfEitherSideStopsBoth(
    makesElsewhere: Bool, side: String
  ) {
    let result = run(makesElsewhere: makesElsewhere, failing: side)
    #expect(result.fault == Fault(side: side))
    #expect(result.taken == [0, 1, 2])
    #expect(result.made < 10)
  }
}
