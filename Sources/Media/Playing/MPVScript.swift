import Platform

/// The script that makes every mpv start `blossom follow`, with a connection of its own.
///
/// mpv does that for a `.run` file, but renames the thread that loads one. If that is its main thread, `killall mpv` no
/// longer finds it. So the script is a folder, where mpv takes `main.lua` if it has Lua, and `main.run` if not.
package enum MPVScript {
  /// Set for a player that Blossom starts, and so sees to already.
  static let alreadyFollowed: String = "BLOSSOM_FOLLOWS_MPV"

  /// `options` are for `blossom follow`.
  package static func install(at folder: String, program: String, options: [String]) throws(SystemError) {
    let remark = "Written by `blossom setup --mpv`. Delete this folder, and mpv no longer reports to Blossom."
    let loader = """
      -- \(remark)
      if not os.getenv("\(alreadyFollowed)") then
        mp.commandv("load-script", mp.get_script_directory() .. "/main.run")
      end

      """
    let starter = """
      #!/bin/sh
      # \(remark)
      [ -z "$\(alreadyFollowed)" ] || exit 0
      blossom=\(program.forShell)
      [ -x "$blossom" ] || blossom=blossom
      exec "$blossom" \((["follow"] + options.map(\.forShell)).joined(separator: " ")) "$@" >/dev/null 2>&1

      """
    try Files.replace(folder + "/main.run", with: Bytes(starter.utf8))
    try Files.makeRunnable(folder + "/main.run")
    try Files.replace(folder + "/main.lua", with: Bytes(loader.utf8))
  }

  /// mpv still reads `~/.mpv`, but only while it has no newer folder.
  package static func path(environment: [String: String]) -> String {
    let home: String = Environment.home(in: environment)
    var folder: String = (environment["XDG_CONFIG_HOME"]?.nonEmpty ?? home + "/.config") + "/mpv"
    if !Files.exists(folder) && Files.exists(home + "/.mpv") { folder = home + "/.mpv" }
    return (environment["MPV_HOME"]?.nonEmpty ?? folder) + "/scripts/blossom"
  }
}
