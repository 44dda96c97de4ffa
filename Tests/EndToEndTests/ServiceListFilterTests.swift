import Platform
import TestSupport
import Testing

struct ServiceListFilterTests {
  @Test func aMisspeltTermIsNamedWhenNothingIsFound() async throws {
    let finished = try await User().run("blossom list top-movies --where gnere:horror")
    #expect(finished.output.isEmpty && finished.errors.contains("Did you mean genre:horror?"))
  }

  @Test func anOrderThatTheCalendarCannotHaveIsRefused() async throws {
    let finished = try await User().run("blossom list calendar --sort minutes")
    #expect(finished.status == 64 && finished.errors.contains("can't be sorted"))
  }
}
