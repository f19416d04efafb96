// Fits Emscripten's allocator to joysim. The linker's --wrap sends the calls here.
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "host/wasm/exports.h"
#include "host/wasm/imports.h"

// core/memory.h promises this, as malloc does on 64-bit systems. Emscripten's gives only 8.
enum { BLOCK_ALIGNMENT = 16 };

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
int __wrap_emscripten_resize_heap(size_t bytes);
void *__wrap_malloc(size_t size);
void *__wrap_realloc(void *block, size_t size);
void *realloc_in_place(void *block, size_t size); // dlmalloc's, which no header declares

int __wrap_emscripten_resize_heap(size_t bytes) { return joy_host_grow_memory(bytes); }

void *__wrap_malloc(size_t size) { return memalign(BLOCK_ALIGNMENT, size); }

void *__wrap_realloc(void *block, size_t size) {
    if (block && realloc_in_place(block, size)) {
        return block;
    }
    void *moved = memalign(BLOCK_ALIGNMENT, size);
    if (moved && block) {
        size_t old_size = malloc_usable_size(block);
        memcpy(moved, block, old_size < size ? old_size : size);
        free(block);
    }
    return moved;
}
// NOLINTEND(bugprone-reserved-identifier)

void *joy_wasm_allocate_scratch(size_t size) { return memalign(BLOCK_ALIGNMENT, size); }
