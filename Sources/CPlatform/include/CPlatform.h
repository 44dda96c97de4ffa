#pragma once
#include "allocator.h"
#include "file_system.h"
#include "portable_file.h"
#include "spawn_child.h"
#include "terminal_signals.h"
