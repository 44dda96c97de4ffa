import BlossomCLI
import Platform

exit(
  await runBlossom(
    arguments: Array(CommandLine.arguments.dropFirst()), environment: ProcessInfo.processInfo.environment))
