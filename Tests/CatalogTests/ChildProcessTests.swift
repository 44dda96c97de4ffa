import Glibc
import Platform
import TestSupport
import Testing

struct ChildProcessTests {
  @Test func aFolderIsNotTakenForAProgram() throws {
    let folder = try ScratchFolder()
    try Files.makeFolder(folder["sh"])
    #expect(ChildProcess.locate("sh", in: folder.path + ":/bin") == "/bin/sh")
    withExtendedLifetime(folder) {}
  }

  @Test func argumentsStayTextAndTheEndIsReported() async throws {
    let echoed = try await ChildProcess(["echo", "$HOME; exit 3"], environment: [:]).outcome()
    #expect(echoed.status == 0 && echoed.output == "$HOME; exit 3\n")
    #expect(await ChildProcess.run(["sleep", "600"], environment: [:], timeLimit: .zero)?.status == 128 + SIGKILL)
  }
}
