/* Settings of the C library's allocator. They hold for the whole process, so only the program may ask for them. */
#pragma once

/* For reading thousands of recordings: the memory of each would otherwise go back to the system, and be faulted in
 * again for the next. */
void rbk_allocator_keep_freed_memory(void);
