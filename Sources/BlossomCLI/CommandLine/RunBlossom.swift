import Catalog
import Platform

/// Runs one command line, and gives its exit code.
@MainActor package func runBlossom(arguments: [String], environment: [String: String]) async -> Int32 {
  do {
    let invocation = try Invocation(arguments, environment: environment)
    if invocation.has(.help) {
      try Console.print(HelpText.help(for: invocation.command))
    } else if invocation.has(.version) {
      try Console.print("blossom \(Product.version)")
    } else {
      try await runAndBackUp(invocation)
    }
    return 0
  } catch let error as UsageError {
    Console.warn("\(error)\nSee: blossom --help")
    return 64
  } catch let error as SystemError {
    if error == .brokenPipe { return 0 }
    Console.warn("Can't write the output: \(error).")
    return 1
  } catch {
    Console.warn("\(error)")
    return 1
  }
}

/// A command that fails may have made a change first, as a sync does that is cut half way.
@MainActor private func runAndBackUp(_ invocation: Invocation) async throws {
  var failure: (any Error)?
  do { try await invocation.command.run(invocation) } catch { failure = error }
  await invocation.backUpChanges()
  if let failure { throw failure }
}
