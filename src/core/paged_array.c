#include "core/paged_array.h"

#include <string.h>

#include "core/asset.h"
#include "core/hash.h"

static uint32_t page_count(uint32_t records) { return (records + PAGE_RECORDS - 1) / PAGE_RECORDS; }

// One past the last record of a page.
static uint32_t page_end(uint32_t page, uint32_t records) {
    uint32_t end = (page + 1) * PAGE_RECORDS;
    return end < records ? end : records;
}

static uint8_t *live_record(const JoyPagedArray *array, uint32_t index, size_t record_size) {
    return (uint8_t *)array->records.items + index * record_size;
}

static size_t live_page_size(const JoyPagedArray *array, uint32_t page, size_t record_size) {
    return (page_end(page, array->records.count) - page * PAGE_RECORDS) * record_size;
}

static JoyAsset *asset_in(const JoyPage *page, uint32_t index) {
    void *asset;
    memcpy(&asset, page->bytes + index * sizeof asset, sizeof asset);
    return asset;
}

// True if that was the last reference.
static bool let_go(JoyPage *page) {
    if (!page || --page->references > 0) {
        return false;
    }
    for (uint32_t i = 0; i < page->asset_count; i++) {
        asset_release(asset_in(page, i));
    }
    return true;
}

static void release(JoyPage *page) {
    if (let_go(page)) {
        joy_free(page);
    }
}

static void add_spare(JoyPages *pages, JoyPage *page) {
    page->next_spare = pages->spares;
    pages->spares = page;
}

static void release_to_spares(JoyPages *pages, JoyPage *page) {
    if (let_go(page)) {
        add_spare(pages, page);
    }
}

bool joy_paged_reserve(JoyPagedArray *array, uint32_t capacity, size_t record_size) {
    JoyPages *pages = &array->pages;
    if (!ARRAY_RESERVE(pages->links, page_count(capacity))) {
        return false;
    }
    while (pages->links.count < page_count(capacity)) {
        ARRAY_PUSH(pages->links) = (JoyPageLink){0};
    }
    return array_reserve(&array->records, capacity, record_size);
}

void joy_paged_free(JoyPagedArray *array) {
    JoyPages *pages = &array->pages;
    for (uint32_t page = 0; page < pages->links.count; page++) {
        release(pages->links.items[page].frozen);
    }
    while (pages->spares) {
        JoyPage *spare = pages->spares;
        pages->spares = spare->next_spare;
        joy_free(spare);
    }
    joy_free(pages->links.items);
    joy_free(array->records.items);
}

void joy_frozen_free(JoyFrozenArray *frozen) {
    for (uint32_t page = 0; page < frozen->pages.count; page++) {
        release(frozen->pages.items[page]);
    }
    joy_free(frozen->pages.items);
}

static uint64_t live_page_hash(JoyPagedArray *array, uint32_t page, size_t record_size) {
    JoyPageLink *link = &array->pages.links.items[page];
    if (!link->is_hashed) {
        link->hash = joy_hash_bytes(live_record(array, page * PAGE_RECORDS, record_size),
                                    live_page_size(array, page, record_size));
        link->is_hashed = true;
    }
    return link->hash;
}

uint64_t joy_paged_hash(JoyPagedArray *array, size_t record_size) {
    uint64_t hash = 0;
    for (uint32_t page = 0; page < page_count(array->records.count); page++) {
        hash = hash_combine(hash, live_page_hash(array, page, record_size));
    }
    return hash;
}

uint64_t joy_frozen_hash(const JoyFrozenArray *frozen) {
    uint64_t hash = 0;
    for (uint32_t page = 0; page < frozen->pages.count; page++) {
        hash = hash_combine(hash, frozen->pages.items[page]->hash);
    }
    return hash;
}

static JoyPage *held_page(const JoyFrozenArray *frozen, uint32_t page) {
    return page < frozen->pages.count ? frozen->pages.items[page] : NULL;
}

// Whether a page comes free once the live array and this checkpoint let go of their old copies.
static bool frees_a_page(const JoyPage *linked, const JoyPage *held) {
    if (linked == held) {
        return linked && linked->references == 2;
    }
    return (linked && linked->references == 1) || (held && held->references == 1);
}

bool joy_paged_prepare_freeze(JoyPagedArray *array, JoyFrozenArray *frozen, size_t record_size) {
    JoyPages *pages = &array->pages;
    uint32_t count = page_count(array->records.count);
    uint32_t needed = 0;
    for (uint32_t page = 0; page < count; page++) {
        const JoyPageLink *link = &pages->links.items[page];
        needed += !link->is_frozen && !frees_a_page(link->frozen, held_page(frozen, page));
    }
    for (const JoyPage *spare = pages->spares; spare && needed > 0; spare = spare->next_spare) {
        needed--;
    }
    for (; needed > 0; needed--) {
        JoyPage *spare = joy_allocate(sizeof *spare + PAGE_RECORDS * record_size);
        if (!spare) {
            return false;
        }
        add_spare(pages, spare);
    }
    return array_reserve(&frozen->pages.untyped, count, sizeof(JoyPage *));
}

static void fill_page(JoyPage *frozen, const JoyPagedArray *array, uint32_t page,
                      size_t record_size) {
    size_t size = live_page_size(array, page, record_size);
    memcpy(frozen->bytes, live_record(array, page * PAGE_RECORDS, record_size), size);
    frozen->asset_count = array->pages.holds_assets ? (uint32_t)(size / sizeof(void *)) : 0;
    for (uint32_t i = 0; i < frozen->asset_count; i++) {
        asset_retain(asset_in(frozen, i));
    }
}

void joy_paged_freeze(JoyPagedArray *array, JoyFrozenArray *frozen, size_t record_size) {
    JoyPages *pages = &array->pages;
    uint32_t count = page_count(array->records.count);
    for (uint32_t page = count; page < frozen->pages.count; page++) {
        release_to_spares(pages, frozen->pages.items[page]);
    }
    for (uint32_t page = 0; page < count; page++) {
        JoyPageLink *link = &pages->links.items[page];
        if (link->is_frozen && link->frozen == held_page(frozen, page)) {
            continue;
        }
        release_to_spares(pages, held_page(frozen, page));
        if (!link->is_frozen) {
            release_to_spares(pages, link->frozen);
            link->frozen = pages->spares;
            pages->spares = link->frozen->next_spare; // NOLINT(clang-analyzer-core.NullDereference)
            link->frozen->hash = live_page_hash(array, page, record_size);
            link->frozen->references = 1;
            link->is_frozen = true;
            fill_page(link->frozen, array, page, record_size);
        }
        link->frozen->references++;
        frozen->pages.items[page] = link->frozen;
    }
    frozen->pages.count = count;
    frozen->record_count = array->records.count;
}

static bool page_is_shared(const JoyPagedArray *array, const JoyFrozenArray *frozen,
                           uint32_t page) {
    const JoyPageLink *link = &array->pages.links.items[page];
    return link->is_frozen && link->frozen == held_page(frozen, page);
}

static bool record_is_same(const JoyPagedArray *array, const JoyFrozenArray *frozen, uint32_t index,
                           size_t record_size) {
    return index < array->records.count && index < frozen->record_count &&
           memcmp(live_record(array, index, record_size), frozen_record(frozen, index, record_size),
                  record_size) == 0;
}

void joy_paged_announce_thaw(const JoyPagedArray *array, const JoyFrozenArray *frozen,
                             size_t record_size, JoyRecordHook *leave, void *owner) {
    uint32_t count = array->records.count;
    for (uint32_t page = 0; page < page_count(count); page++) {
        if (page_is_shared(array, frozen, page)) {
            continue;
        }
        for (uint32_t index = page * PAGE_RECORDS; index < page_end(page, count); index++) {
            if (!record_is_same(array, frozen, index, record_size)) {
                leave(owner, index);
            }
        }
    }
}

void joy_paged_thaw(JoyPagedArray *array, const JoyFrozenArray *frozen, size_t record_size,
                    JoyRecordHook *enter, void *owner) {
    JoyPageLink *links = array->pages.links.items;
    uint32_t count = frozen->record_count;
    for (uint32_t page = 0; page < frozen->pages.count; page++) {
        if (page_is_shared(array, frozen, page)) {
            continue;
        }
        for (uint32_t index = page * PAGE_RECORDS; index < page_end(page, count); index++) {
            if (!record_is_same(array, frozen, index, record_size)) {
                memcpy(live_record(array, index, record_size),
                       frozen_record(frozen, index, record_size), record_size);
                if (enter) {
                    enter(owner, index);
                }
            }
        }
        JoyPage *held = frozen->pages.items[page];
        held->references++;
        release_to_spares(&array->pages, links[page].frozen);
        links[page] = (JoyPageLink){held, held->hash, .is_frozen = true, .is_hashed = true};
    }
    for (uint32_t page = frozen->pages.count; page < page_count(array->records.count); page++) {
        links[page].is_frozen = links[page].is_hashed = false;
    }
    array->records.count = count;
}
