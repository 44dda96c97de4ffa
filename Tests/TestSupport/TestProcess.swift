import Glibc
import Platform

/// Sets what all tests share, before `main` and so while there is only one thread. No test may change the locale or add
/// to the environment later, since either frees memory that another thread may be reading.
@_cdecl("blossom_set_up_test_process")
package func setUpTestProcess() {
  ProcessSetup.run()
  // libcurl would send even loopback requests to a proxy that the machine's environment names.
  setenv("no_proxy", "127.0.0.1", 1)
  // `Curses` sets this for a moment. Once it exists, that only swaps a pointer, and the environment does not move.
  setDefault("TERMINFO", to: "/etc/terminfo")
  // Otherwise all tests start at once, and the busy ones starve the others' servers into timeouts.
  let width = min(2 * sysconf(Int32(_SC_NPROCESSORS_ONLN)), 8)
  setDefault("SWT_EXPERIMENTAL_MAXIMUM_PARALLELIZATION_WIDTH", to: String(width))
}

private func setDefault(_ variable: String, to value: String) { setenv(variable, value, 0) }
