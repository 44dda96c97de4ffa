import Platform

/// Results go to standard output, and everything else to standard error.
enum Console {
  static func print(_ text: String) throws(SystemError) {
    try Files.write(Bytes(text.utf8) + [0x0A], to: STDOUT_FILENO)
  }

  static func warn(_ text: String) { show("blossom: \(text.paragraphs)\n") }

  /// For prompts and progress.
  static func show(_ text: String) { try? Files.write(Bytes(text.utf8), to: STDERR_FILENO) }
}
