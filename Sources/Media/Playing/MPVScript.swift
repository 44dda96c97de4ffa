import Platform

/// The script that makes every mpv start `blossom follow`. mpv runs a `.run` file itself, so it needs no Lua, and gives
/// it a connection of its own.
package enum MPVScript {
  /// Set for an mpv that Blossom starts, and so follows already.
  static let alreadyFollowed: String = "BLOSSOM_FOLLOWS_MPV"

  /// `options` are for `blossom follow`.
  package static func install(at path: String, program: String, options: [String]) throws(SystemError) {
    let script = """
      #!/bin/sh
      # Written by `blossom setup --mpv`. It lets Blossom resume and log what mpv plays from your folders.
      # Delete this file to stop that.
      [ -z "$\(alreadyFollowed)" ] || exit 0
      blossom=\(program.forShell)
      [ -x "$blossom" ] || blossom=blossom
      exec "$blossom" \((["follow"] + options).map(\.forShell).joined(separator: " ")) "$@" >/dev/null 2>&1

      """
    try Files.replace(path, with: Bytes(script.utf8))
    try Files.makeRunnable(path)
  }

  /// mpv still reads `~/.mpv`, but only while it has no newer folder.
  package static func path(environment: [String: String]) -> String {
    let home: String = Environment.home(in: environment)
    var folder: String = (environment["XDG_CONFIG_HOME"]?.nonEmpty ?? home + "/.config") + "/mpv"
    if !Files.exists(folder) && Files.exists(home + "/.mpv") { folder = home + "/.mpv" }
    return (environment["MPV_HOME"]?.nonEmpty ?? folder) + "/scripts/blossom.run"
  }
}
