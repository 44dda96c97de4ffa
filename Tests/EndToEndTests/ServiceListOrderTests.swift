import TestSupport
import Testing

struct ServiceListOrderTests {
  @Test(arguments: ["list top-movies", "list upcoming", "search amber"])
  func anOrderThatAServiceCannotGiveIsRefusedBeforeAnyRequest(command: String) async throws {
    let user = try User()
    let finished = try await user.run("blossom \(command) --sort added")
    #expect(finished.status == 64 && finished.errors.contains("only by name, year or rating"))
    #expect(user.services.calls.isEmpty)
  }
}
