import Glibc

extension Files {
  /// The paths, from `folder`, of the plain files in it and below it. It stops once it has met `limit` names.
  ///
  /// Hidden names are left out. A link to a folder is not followed, since it could lead in a circle.
  package static func paths(under folder: String, limit: Int) throws(SystemError) -> (paths: [String], isWhole: Bool) {
    var paths: [String] = []
    var waiting: [String] = [""]
    var count: Int = 0
    while let inner = waiting.popLast() {
      for name in try listing(of: folder + "/" + inner) where !name.hasPrefix(".") {
        count += 1
        guard count <= limit else { return (paths, false) }
        let path: String = folder + "/" + inner + name
        var status = stat()
        if lstat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR {
          waiting.append(inner + name + "/")
        } else if stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG {
          paths.append(inner + name)
        }
      }
    }
    return (paths, true)
  }

  /// The names in a folder. Empty if it can't be read.
  package static func names(in folder: String) -> [String] {
    (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
  }

  /// The names in a folder. Unlike `names`, it says why there are none.
  package static func listing(of folder: String) throws(SystemError) -> [String] {
    guard access(folder, R_OK | X_OK) == 0 else { throw SystemError() }
    do { return try FileManager.default.contentsOfDirectory(atPath: folder) } catch { throw .inputOutput }
  }
}
