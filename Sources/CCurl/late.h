#pragma once
#include <dlfcn.h>

// Loading libcurl and libarchive, with the forty libraries that they need, takes longer than all the rest of start-up.
// So neither is linked: each is opened on first use, and its functions are looked up by name.
// So is libqrencode, whose licence keeps it out of a portable file. scripts/package names all three as dependencies.

/// The function `name` of the library that `library()` opens, with the type that its header gives it.
#define LATE_FUNCTION(library, name) ((__typeof__(&name))dlsym(library(), #name))

/// Defines `late_NAME` for Swift. Call it only once `library()` has given something other than NULL.
#define LATE(library, result, name, parameters, arguments) \
  static inline result late_##name parameters { return LATE_FUNCTION(library, name) arguments; }
