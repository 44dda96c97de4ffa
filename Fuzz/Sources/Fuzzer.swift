import Platform

/// Hands libFuzzer the target that `BLOSSOM_FUZZ` names. A finding is a crash, a hang or a failed precondition.
@main
enum Fuzzer {
  private static let targets: [String: @Sendable (Bytes) -> Void] = [
    "input": fuzzInput, "imports": fuzzImports, "feeds": fuzzFeeds, "links": fuzzLinks, "settings": fuzzSettings,
    "tables": fuzzTables, "lists": fuzzLists, "filters": fuzzFilters, "sync": fuzzSync, "names": fuzzNames,
    "letterboxd": fuzzExport, "imdb": fuzzExport, "trakt": fuzzExport, "tvtime": fuzzExport, "simkl": fuzzExport,
    "yamtrack": fuzzExport, "tmdb": fuzzExport, "netflix": fuzzExport, "primevideo": fuzzExport,
    "seriesguide": fuzzExport, "douban": fuzzExport, "xlsx": fuzzExport,
  ]

  static let target: (@Sendable (Bytes) -> Void)? = ProcessInfo.processInfo.environment["BLOSSOM_FUZZ"].flatMap {
    targets[$0]
  }

  static func main() {
    ProcessSetup.run()
    guard target != nil else {
      print("Set BLOSSOM_FUZZ to one of: \(targets.keys.sorted().joined(separator: ", ")).")
      Processes.exit(64)
    }
    var count: Int32 = CommandLine.argc
    var arguments: Arguments = CommandLine.unsafeArgv
    Processes.exit(runDriver(&count, &arguments, testOneInput))
  }
}

private typealias Arguments = UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>

@_silgen_name("LLVMFuzzerRunDriver")
private func runDriver(
  _ count: UnsafeMutablePointer<Int32>, _ arguments: UnsafeMutablePointer<Arguments>,
  _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
) -> Int32

@_cdecl("LLVMFuzzerTestOneInput")
package func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
  Fuzzer.target?(Bytes(UnsafeBufferPointer(start: start, count: count)))
  return 0
}

/// Unlike `precondition`, it keeps its message in an optimised build.
func require(_ holds: Bool, _ promise: String) {
  guard !holds else { return }
  try? StandardStream.error.write(Bytes("Broken promise: \(promise)\n".utf8))
  fatalError()
}

extension String {
  /// Holds nothing that would steer a terminal, line breaks aside.
  var isPrintable: Bool { !unicodeScalars.contains { $0.steersTerminal && $0 != "\n" } }
}
