import BlossomCLI
import Platform

ProcessSetup.run()
let arguments: [String] = Array(CommandLine.arguments.dropFirst())
let exitCode: Int32 = await runBlossom(arguments: arguments, environment: ProcessInfo.processInfo.environment)
Processes.exit(exitCode)
