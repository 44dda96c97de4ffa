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
    #expect(echoed.status == 0)
    #expect(echoed.output == "$HOME; exit 3\n")
    #expect(await ChildProcess.run(["sleep", "600"], environment: [:], timeLimit: .zero)?.status == 128 + SIGKILL)
  }

  @Test func aMissingProgramIsAnError() {
    #expect(throws: SystemError.noSuchFile) { try ChildProcess(["no-such-program"], environment: [:]) }
  }

  @Test func itGetsItsInputAndOnlyTheGivenEnvironment() async throws {
    let script = #"cat; echo "$GIVEN$no_proxy" >&2; exit 3"#
    let child = try ChildProcess(["sh", "-c", script], environment: ["GIVEN": "b"], input: Bytes("a".utf8))
    let outcome = await child.outcome()
    #expect(outcome.output == "ab\n")
    #expect(outcome.status == 3)
  }

  @Test func onlyTheEndOfALongOutputIsKept() async throws {
    let outcome = try await ChildProcess(["seq", "100000"], environment: [:]).outcome()
    #expect(outcome.output.utf8.count == 8192)
    #expect(outcome.output.hasSuffix("\n100000\n"))
  }

  @Test func aPipedProcessAnswersAndItsErrorsAreKeptApart() async throws {
    let process = try PipedProcess(["sh", "-c", "cat; echo done >&2; exit 2"], environment: [:])
    #expect(process.duplex.write(Bytes("hello".utf8), within: .seconds(60)))
    #expect(process.duplex.read(within: .seconds(60)) == Bytes("hello".utf8))
    let end = await process.finish()
    #expect(end.status == 2)
    #expect(end.errors == "done\n")
  }
}
