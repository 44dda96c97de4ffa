import Testing

@testable import Terminal

struct GeometryTests {
  @Test func shrinkingPastNothingLeavesAnEmptyRectangle() {
    #expect(Rect(Size(3, 3)).inset(x: 2).isEmpty)
    #expect(Rect(Size(3, 3)).line(3).isEmpty)
  }
}
