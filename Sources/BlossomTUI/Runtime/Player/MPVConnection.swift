import Catalog
import Platform

/// mpv's IPC socket, in a folder that only the user can enter.
@MainActor final class MPVConnection {
  let path: String
  private var socket: UnixSocket?

  init?(environment: [String: String]) {
    let parents: [String] = [environment["XDG_RUNTIME_DIR"], environment["TMPDIR"], "/tmp"].compactMap { $0?.nonEmpty }
    let folders: [String] = parents.filter { $0.utf8.count < 70 }.map {
      "\($0)/blossom-\(UInt64.random(in: 0 ... .max))"
    }
    guard let folder = folders.first(where: { (try? Files.makeNewFolder($0)) != nil }) else { return nil }
    path = folder + "/mpv"
  }

  /// Reports each new second until mpv goes or the task is cancelled.
  func follow(_ report: (Playback.Progress) -> Void) async {
    while socket == nil {
      // mpv gives no sign that it has made its socket.
      guard (try? await Task.sleep(for: .milliseconds(40))) != nil else { return }
      socket = try? UnixSocket(connectingTo: path)
    }
    guard let socket else { return }
    removeFiles()
    socket.send(line: #"{"command":["observe_property",1,"duration"]}"#)
    socket.send(line: #"{"command":["observe_property",2,"time-pos"]}"#)
    var progress = Playback.Progress()
    for await line in socket.lines() {
      guard let message = try? JSON(parsing: line), let seconds = message["data"].number?.clamped(0, 1e6) else {
        continue
      }
      let before: Playback.Progress = progress
      if message["name"].string == "duration" {
        progress.length = Int(seconds.rounded())
      } else {
        progress.elapsed = Int(seconds)
      }
      if progress != before { report(progress) }
    }
  }

  /// False if mpv is not listening yet.
  func quit() -> Bool {
    socket?.send(line: #"{"command":["quit"]}"#)
    return socket != nil
  }

  /// They may be gone already.
  func removeFiles() {
    try? Files.removeFile(path)
    try? Files.removeEmptyFolder(Files.folder(of: path))
  }
}
