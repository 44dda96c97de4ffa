import Platform

/// How much of the library something would delete or take back.
struct Extent: CustomStringConvertible {
  let titles: Int
  let viewings: Int

  /// Past this, the user is asked first.
  var isLarge: Bool { titles > 20 || viewings > 200 }

  var isEmpty: Bool { titles == 0 && viewings == 0 }

  /// Such as `25 titles and 3 viewings`.
  var description: String {
    var parts: [String] = []
    if titles > 0 { parts.append(counted(titles, "title")) }
    if viewings > 0 { parts.append(counted(viewings, "viewing")) }
    return parts.joined(separator: " and ")
  }
}
