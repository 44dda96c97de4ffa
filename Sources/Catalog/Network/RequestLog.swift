import Platform

/// The file behind `--log`: one line a request, with its outcome and how long it took.
package final class RequestLog: Sendable {
  private let file: AppendOnlyFile

  package init(path: String) throws(SystemError) { file = try AppendOnlyFile(path: path) }

  func record(
    _ url: String, method: String = "GET", _ result: Result<Response, CatalogError.Reason>, from start: Date,
    to end: Date
  ) {
    let outcome: String =
      switch result {
      case .success(let response): String(response.status)
      case .failure(let reason): "\(reason)"
      }
    let milliseconds = Int(end.timeIntervalSince(start) * 1000)
    let line: String =
      "\(start.ISO8601Format()) \(method) \(WebAddress.withoutPassword(url).singleLine) \(outcome) \(milliseconds)ms\n"
    try? file.append(Bytes(line.utf8))
  }
}
