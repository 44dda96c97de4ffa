import CUnibilium
import Platform

/// A new terminfo entry, which unibilium compiles to the format that ncurses reads.
final class TerminfoEntry {
  private let entry: OpaquePointer
  /// unibilium keeps the addresses of its strings, and copies none.
  private var texts: [UnsafeMutableBufferPointer<CChar>] = []

  /// `strings` go by their short names, such as `cup`. The entry takes default colours and every 24-bit one.
  init?(name: String, strings: [String: String]) {
    guard let entry = unibi_dummy() else { return nil }
    self.entry = entry
    unibi_set_name(entry, keep(name))
    for flag in [unibi_auto_right_margin, unibi_eat_newline_glitch, unibi_move_standout_mode] {
      unibi_set_bool(entry, flag, 1)
    }
    unibi_add_ext_bool(entry, keep("AX"), 1)
    unibi_add_ext_bool(entry, keep("RGB"), 1)
    unibi_set_num(entry, unibi_columns, 80)
    unibi_set_num(entry, unibi_lines, 24)
    unibi_set_num(entry, unibi_max_colors, 2 * Palette.directFlag)
    unibi_set_num(entry, unibi_max_pairs, 1 << 24)
    for number in unibi_string_begin_.rawValue + 1..<unibi_string_end_.rawValue {
      let capability = unibi_string(number)
      guard let value = strings[String(cString: unibi_short_name_str(capability))] else { continue }
      unibi_set_str(entry, capability, keep(value))
    }
  }

  deinit {
    unibi_destroy(entry)
    for text in texts { text.deallocate() }
  }

  /// The value of `TERMINFO` that hands this entry to ncurses. Nil if it is too large for the format.
  var variableValue: String? {
    let size: Int = unibi_dump(entry, nil, 0)
    guard size > 0 else { return nil }
    var compiled = Bytes(repeating: 0, count: size)
    guard unibi_dump(entry, &compiled, size) == size else { return nil }
    let digits = Bytes("0123456789abcdef".utf8)
    var value = Bytes("hex:".utf8)
    for byte in compiled {
      value.append(digits[Int(byte >> 4)])
      value.append(digits[Int(byte & 15)])
    }
    return String(decoding: value, as: UTF8.self)
  }

  private func keep(_ text: String) -> UnsafePointer<CChar>? {
    let copy: UnsafeMutableBufferPointer<CChar> = .allocate(capacity: text.utf8CString.count)
    _ = copy.initialize(from: text.utf8CString)
    texts.append(copy)
    return UnsafePointer(copy.baseAddress)
  }
}
