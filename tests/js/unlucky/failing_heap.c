// An allocator that is as unkind as it may be, for build/wasm/failing.wasm. It fails when told to,
// never grows a block in place, and fills new and freed blocks with NaN.
#include <malloc.h>
#include <stdint.h>
#include <string.h>

static uint32_t requests;
static uint32_t first_failure;
static uint32_t failure_count;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
void *__real_memalign(size_t alignment, size_t size);
void *__wrap_memalign(size_t alignment, size_t size);
void *__wrap_realloc_in_place(void *block, size_t size);
void __real_free(void *block);
void __wrap_free(void *block);
uint32_t allocation_requests(void);
void fail_allocations(uint32_t successes, uint32_t failures);

uint32_t allocation_requests(void) { return requests; }

// After so many more successes come so many failures, and then successes again.
void fail_allocations(uint32_t successes, uint32_t failures) {
    first_failure = requests + successes;
    failure_count = failures;
}

void *__wrap_memalign(size_t alignment, size_t size) {
    void *block =
        requests++ - first_failure < failure_count ? NULL : __real_memalign(alignment, size);
    return block ? memset(block, 0xff, size) : NULL;
}

void *__wrap_realloc_in_place(void *block, size_t size) {
    (void)block;
    (void)size;
    return NULL;
}

void __wrap_free(void *block) {
    if (block) {
        __real_free(memset(block, 0xff, malloc_usable_size(block)));
    }
}
// NOLINTEND(bugprone-reserved-identifier)
