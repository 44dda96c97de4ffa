import Library
import Platform
import TestSupport
import Testing

@testable import BlossomCLI

/// The host is a folder, and its ssh a shell.
struct SelfCopyTests {
  private let folder: ScratchFolder
  private let link: SSH

  init() throws {
    folder = try ScratchFolder()
    let ssh = try folder.write("#!/bin/sh\nexec sh -c \"$2\"\n", to: "reach")
    try Files.makeRunnable(ssh)
    for (name, line) in [("uname", "Linux ferry64"), ("getconf", "glibc 2.36")] {
      try Files.makeRunnable(folder.write("#!/bin/sh\necho \(line)\n", to: "bin/" + name))
    }
    let environment = ["HOME": folder["far"], "PATH": folder["bin"] + ":/usr/bin:/bin"]
    link = SSH(host: "nas", given: [ssh], isUnattended: false, environment: environment)
  }

  /// Returns the questions that were asked, and why the sync failed, since the copy is only a script.
  private func sync(program: String, machine: String = "Linux ferry64", glibc: String = "2.31", agrees: Bool = true)
    async throws -> (questions: Int, failure: String)
  {
    let file = PortableFile(path: try folder.write(program, to: "own"), machine: machine, oldestGlibc: glibc)
    var questions = 0
    let error = await #expect(throws: (any Error).self) {
      try await link.sync(LibraryStore(path: folder["store.sqlite"]), SyncOptions(), offering: file) { _ in
        questions += 1
        return agrees
      }
    }
    return (questions, error.map { "\($0)" } ?? "")
  }

  @Test func aHostWithNoBlossomGetsThisOneAndIsAskedAgain() async throws {
    let program = "#!/bin/sh\n[ \"$1\" = --version ] || echo I was run >&2\n" + String(repeating: "#\n", count: 100_000)
    let outcome = try await sync(program: program)
    #expect(outcome.questions == 1)
    #expect(outcome.failure.contains("I was run"))
    #expect(try Files.read(folder["far/.local/bin/blossom"], limit: .max) == Bytes(program.utf8))
    #expect(Files.names(in: folder["far/.local/bin"]) == ["blossom"])
  }

  @Test(arguments: [
    ("Linux barge32", "2.31", true, 0), ("Linux ferry64", "2.100", true, 0), ("Linux ferry64", "2.4", false, 1),
  ])
  func nothingIsCopiedThatWouldNotRunOrIsNotWanted(machine: String, glibc: String, agrees: Bool, questions: Int)
    async throws
  {
    let outcome = try await sync(program: "#!/bin/sh\n", machine: machine, glibc: glibc, agrees: agrees)
    #expect(outcome.questions == questions)
    #expect(outcome.failure.contains("There is no Blossom on nas"))
    #expect(!Files.exists(folder["far"]))
  }

  @Test func anOldBlossomStaysIfTheCopyDoesNotStart() async throws {
    let old = "#!/bin/sh\nexit 64\n"
    try Files.makeRunnable(folder.write(old, to: "far/.local/bin/blossom"))
    let outcome = try await sync(program: "#!/bin/sh\necho No library >&2; exit 127\n")
    #expect(outcome.failure == "Blossom was not copied to nas, where all is as it was. No library")
    #expect(try Files.read(folder["far/.local/bin/blossom"], limit: .max) == Bytes(old.utf8))
    #expect(Files.names(in: folder["far/.local/bin"]) == ["blossom"])
  }
}
