import Catalog
import Platform

/// The connection to a running mpv.
package struct MPV: Sendable {
  package enum Message: Equatable, Sendable {
    case path(String?), folder(String)
    /// Whether something has told mpv where to start this file.
    case hasStart(Bool)
    case length(Double), position(Double), speed(Double)
    case paused(Bool)
    case loaded, seek
    case ended(isAtEnd: Bool, error: String?)
  }

  /// Gives mpv the connection that `ChildProcess` hands it. The user's own socket stays, and mpv quits if this closes.
  package static let connectionOption: String = "--input-ipc-client=fd://\(ChildProcess.channelDescriptor)"
  /// In this order, all that is known of a file comes before its first position.
  private static let properties: [String] = [
    "working-directory", "start", "speed", "pause", "path", "duration", "time-pos",
  ]
  fileprivate static let longestTime: Double = 1e6

  let socket: UnixSocket

  package init(_ socket: UnixSocket) { self.socket = socket }

  /// What mpv says, from how things stand now until it goes.
  package func messages() throws(SystemError) -> some AsyncSequence<Message, Never> {
    let lines: AsyncStream<Bytes> = try socket.lines()
    // Another Blossom may have had this connection before.
    send(#""unobserve_property",1"#)
    for name in Self.properties { send(#""observe_property",1,"\#(name)""#) }
    return lines.compactMap(Message.init)
  }

  package func quit() { send(#""quit""#) }

  /// For when mpv has ended.
  package func stopListening() { socket.stopListening() }

  func seek(to seconds: Int) { send(#""seek",\#(seconds),"absolute""#) }

  /// Shows a line over the picture.
  package func show(_ text: String) { send(#""show-text",\#(SettingEdit.quoted(text)),5000"#) }

  private func send(_ words: String) { socket.send(line: #"{"command":[\#(words)]}"#) }
}

extension MPV.Message {
  /// Nil for what is of no interest, and for half a line that another process began to read.
  @Sendable init?(line: Bytes) {
    guard let json = try? JSON(parsing: line) else { return nil }
    switch json["event"].string {
    case "file-loaded": self = .loaded
    case "seek", "playback-restart": self = .seek
    case "end-file": self = .ended(isAtEnd: json["reason"].string == "eof", error: json["file_error"].text)
    case "property-change":
      guard let change = Self(property: json["name"].string, value: json["data"]) else { return nil }
      self = change
    default: return nil
    }
  }

  private init?(property: String?, value: JSON) {
    switch (property, value.number?.clamped(0, MPV.longestTime)) {
    case ("path", _): self = .path(value.string)
    case ("pause", _): self = .paused(value.flag ?? false)
    case ("working-directory", _): self = .folder(value.string ?? "/")
    case ("start", _): self = .hasStart(value.exists && value.string != "none")
    case ("duration", let seconds?) where seconds > 0: self = .length(seconds)
    case ("time-pos", let seconds?): self = .position(seconds)
    case ("speed", let factor?): self = .speed(factor)
    default: return nil
    }
  }
}
