#pragma once

/// Written in Swift, in TestSupport. It runs before `main`.
void blossom_set_up_test_process(void);
