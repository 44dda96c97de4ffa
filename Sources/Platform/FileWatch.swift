import Dispatch
import Glibc

/// Lets processes tell each other that a file has changed, through inotify.
///
/// Plain writes are not reported, since they come before the change is whole. The writer announces it afterwards.
package enum FileWatch {
  package static func announce(_ path: String) { utimensat(AT_FDCWD, path, nil, AT_SYMLINK_NOFOLLOW) }

  /// Yields when the file is announced, replaced or deleted. Neither it nor its folder need exist yet.
  /// The stream ends at once if the system has no watch to give.
  package static func changes(of path: String) -> AsyncStream<Void> { watch(path, matchingEnd: false) }

  /// The same for any file of the folder whose name has this ending. One that is plainly written counts once closed.
  package static func arrivals(in folder: String, endingIn ending: String) -> AsyncStream<Void> {
    watch("\(folder)/\(ending)", matchingEnd: true)
  }

  private static func watch(_ path: String, matchingEnd: Bool) -> AsyncStream<Void> {
    AsyncStream(bufferingPolicy: .bufferingNewest(1)) { continuation in
      let inotify: Int32 = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
      guard inotify >= 0 else { return continuation.finish() }
      let watch = Locked(Watch(inotify: inotify, path: path, matchesEnd: matchingEnd))
      guard watch.withLock({ $0.aim() }) else {
        close(inotify)
        return continuation.finish()
      }
      let source: any DispatchSourceRead = DispatchSource.makeReadSource(fileDescriptor: inotify)
      source.setEventHandler { if watch.withLock({ $0.readEvents() }) { continuation.yield() } }
      source.setCancelHandler { close(inotify) }
      source.activate()
      watch.withLock { [source = SendableSource(source)] in $0.source = source }
      continuation.onTermination = { _ in watch.withLock { $0.stop() } }
    }
  }

  /// Unchecked because a dispatch source, a C object, may be cancelled from any thread.
  private struct SendableSource: @unchecked Sendable {
    let dispatch: any DispatchSourceRead

    init(_ dispatch: any DispatchSourceRead) { self.dispatch = dispatch }
  }

  private struct Watch {
    let inotify: Int32
    let path: String
    /// The path's last part is only how the names end.
    let matchesEnd: Bool
    var source: SendableSource?
    var descriptor: Int32 = -1
    var isOnOwnFolder: Bool = false

    mutating func stop() {
      source?.dispatch.cancel()
      source = nil
    }

    /// Watches the file's folder or, until that is made, the nearest one above it.
    mutating func aim() -> Bool {
      while true {
        let folder: String = nearestFolder
        isOnOwnFolder = folder == Files.folder(of: path)
        let previous: Int32 = descriptor
        descriptor = inotify_add_watch(inotify, folder, UInt32(wantedEvents))
        if previous >= 0 && previous != descriptor { inotify_rm_watch(inotify, previous) }
        // A nearer folder may have been made before the watch began.
        if folder == nearestFolder { return descriptor >= 0 }
      }
    }

    /// Whether any waiting event concerns the file.
    mutating func readEvents() -> Bool {
      var buffer = Bytes(repeating: 0, count: 8192)
      var hasChanged: Bool = false
      var mustAim: Bool = !isOnOwnFolder
      while case let count = read(inotify, &buffer, buffer.count), count > 0 {
        var offset: Int = 0
        while offset < count {
          let event: inotify_event = buffer.withUnsafeBytes {
            $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self)
          }
          let start: Int = offset + MemoryLayout<inotify_event>.size
          offset = start + Int(event.len)
          if event.mask & UInt32(IN_DELETE_SELF | IN_Q_OVERFLOW) != 0 { mustAim = true }
          let name: ArraySlice<UInt8> = buffer[start..<offset].prefix { $0 != 0 }
          if isOnOwnFolder && matches(name) { hasChanged = true }
        }
      }
      guard mustAim, aim() else { return hasChanged }
      // What arrived before the watch was in its new place caused no event.
      let awaited: String = if matchesEnd { Files.folder(of: path) } else { path }
      return hasChanged || Files.exists(awaited)
    }

    private func matches(_ name: ArraySlice<UInt8>) -> Bool {
      let wanted = Bytes(path.utf8.reversed().prefix { $0 != UInt8(ascii: "/") }.reversed())
      if matchesEnd { return name.suffix(wanted.count).elementsEqual(wanted) }
      return name.elementsEqual(wanted)
    }

    private var wantedEvents: Int32 {
      let always: Int32 = IN_MOVED_TO | IN_DELETE_SELF
      guard isOnOwnFolder else { return always | IN_CREATE }
      if matchesEnd { return always | IN_CLOSE_WRITE }
      return always | IN_ATTRIB | IN_DELETE
    }

    private var nearestFolder: String {
      var folder: String = Files.folder(of: path)
      while !Files.exists(folder) && Files.folder(of: folder) != folder { folder = Files.folder(of: folder) }
      return folder
    }
  }
}
