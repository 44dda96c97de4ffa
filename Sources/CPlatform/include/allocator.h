#pragma once

/// Has the allocator give large blocks back to the system, and share its pools between threads.
void blossom_tune_allocator(void);
void blossom_allow_more_pools(void);
