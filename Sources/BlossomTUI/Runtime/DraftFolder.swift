import Catalog
import Platform

/// Where a note lies while it is in an editor, or after the terminal went before it was saved.
///
/// It is not in /tmp, so that it outlasts a restart.
struct DraftFolder {
  let path: String

  init(environment: [String: String]) { path = Paths(environment: environment).drafts }

  /// What to say at the start about notes that an earlier Blossom left. A running one may have its own in an editor.
  var reminder: String? {
    let left: [String] = Files.names(in: path).filter { name in
      let parts: [Substring] = name.split(separator: "-")
      guard name.hasSuffix(".md"), parts.count == 3 else { return false }
      return Int32(parts[1]).map(Processes.isRunning) != true
    }
    guard let first = left.min() else { return nil }
    guard left.count == 1 else {
      return "\(left.count) notes that were never saved are in \(path). Delete them once you are done."
    }
    return "A note that was never saved is in \(path)/\(first). Delete the file once you are done."
  }

  /// Returns the file's path.
  @discardableResult
  func keep(_ text: String) throws(SystemError) -> String {
    let file: String = "\(path)/note-\(ProcessInfo.processInfo.processIdentifier)-\(UInt32.random(in: 0 ... .max)).md"
    try Files.replace(file, with: Bytes((text.isEmpty ? "" : text + "\n").utf8))
    return file
  }
}
