import Platform
import Testing

struct CollectionTests {
  @Test func anEmptyRangeClampsToItsLowEnd() {
    #expect(5.clamped(0, -1) == 0)
  }

  @Test func aSafeIndexMayLieOutside() {
    #expect([-1, 0, 1].map { ["a"][safe: $0] } == [nil, "a", nil])
  }

  @Test func theFirstOfEachIdentityStays() {
    #expect(["b", "aa", "c", "dd"].uniqued(by: \.count) == ["b", "aa"])
  }

  @Test(arguments: [(1, "b"), (-1, "c"), (3, "a"), (-4, "c")])
  func cyclingGoesRoundBothEnds(steps: Int, reached: String) {
    #expect(["a", "b", "c"].cycling(from: "a", by: steps) == reached)
  }
}
