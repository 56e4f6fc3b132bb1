#include "platform/linux/elf_file.h"

#include "platform/files.h"
#include "platform/stream.h"

#include <string.h>

enum { LARGEST_PAGE = 64 * 1024, VERSION_INDEX_MASK = 0x7fff };

/* NULL unless the whole table is in the file, and aligned. */
static void *table_at(const rbk_elf *elf, size_t offset, size_t size, size_t alignment) {
    bool fits = offset <= elf->bytes.size && size <= elf->bytes.size - offset;
    return fits && offset % alignment == 0 ? elf->bytes.data + offset : NULL;
}

static void *find_section(const rbk_elf *elf, ElfW(Word) type, size_t alignment, size_t *size) {
    const ElfW(Ehdr) *header = (const void *)elf->bytes.data;
    const ElfW(Shdr) *sections = table_at(elf, header->e_shoff, header->e_shnum * sizeof *sections, sizeof(size_t));
    *size = 0;
    for (size_t i = 0; sections && i < header->e_shnum; i++) {
        if (sections[i].sh_type != type || !(sections[i].sh_flags & SHF_ALLOC))
            continue;
        void *table = table_at(elf, sections[i].sh_offset, sections[i].sh_size, alignment);
        *size = table ? sections[i].sh_size : 0;
        return table;
    }
    return NULL;
}

static bool find_tables(rbk_elf *elf) {
    const ElfW(Ehdr) *header = table_at(elf, 0, sizeof *header, 1);
    int native_class = sizeof(void *) == 8 ? ELFCLASS64 : ELFCLASS32;
    if (!header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || header->e_ident[EI_CLASS] != native_class)
        return false;

    elf->segments = table_at(elf, header->e_phoff, header->e_phnum * sizeof *elf->segments, sizeof(size_t));
    elf->segment_count = elf->segments ? header->e_phnum : 0;
    for (size_t i = 0; i < elf->segment_count; i++)
        if (elf->segments[i].p_type == PT_LOAD)
            elf->extent = elf->segments[i].p_vaddr + elf->segments[i].p_memsz;

    size_t size = 0;
    elf->entries = find_section(elf, SHT_DYNAMIC, sizeof(size_t), &size);
    elf->entry_count = size / sizeof *elf->entries;
    elf->symbols = find_section(elf, SHT_DYNSYM, sizeof(size_t), &size);
    elf->symbol_count = size / sizeof *elf->symbols;
    elf->versions = find_section(elf, SHT_GNU_versym, sizeof *elf->versions, &size);
    if (size / sizeof *elf->versions < elf->symbol_count)
        elf->versions = NULL;
    elf->version_needs = find_section(elf, SHT_GNU_verneed, sizeof(ElfW(Word)), &elf->version_needs_size);

    const char *strings = find_section(elf, SHT_STRTAB, 1, &size);
    if (!strings)
        return false;
    rbk_buffer_add(&elf->strings, strings, size);
    return elf->extent > 0 && elf->entry_count > 0 && elf->symbol_count > 0;
}

rbk_status rbk_elf_read(const char *path, rbk_elf *elf, rbk_error *error) {
    rbk_stream file = {0};
    RBK_TRY(rbk_stream_open(&file, path, error));
    size_t size = (size_t)rbk_file_size(path);
    void *bytes = rbk_buffer_grow(&elf->bytes, size);
    bool whole = bytes && rbk_stream_read(&file, bytes, size) == size;
    rbk_stream_close(&file);

    if (whole && find_tables(elf))
        return rbk_buffer_check(&elf->strings, error);
    RBK_TRY(rbk_buffer_check(&elf->bytes, error));
    return rbk_fail(error, RBK_ERROR_FORMAT, "%s: it is not a whole shared library with section headers", path);
}

void rbk_elf_free(rbk_elf *elf) {
    rbk_buffer_free(&elf->bytes);
    rbk_buffer_free(&elf->strings);
    *elf = (rbk_elf){0};
}

const char *rbk_elf_text(const rbk_elf *elf, size_t offset) {
    return offset < elf->strings.size ? rbk_buffer_text(&elf->strings) + offset : "";
}

ElfW(Word) rbk_elf_add_text(rbk_elf *elf, const char *text) {
    ElfW(Word) offset = (ElfW(Word))elf->strings.size;
    rbk_buffer_add(&elf->strings, text, strlen(text) + 1);
    return offset;
}

rbk_elf_entry *rbk_elf_find(const rbk_elf *elf, int32_t tag) {
    for (size_t i = 0; i < elf->entry_count; i++)
        if (elf->entries[i].d_tag == tag)
            return &elf->entries[i];
    return NULL;
}

/* The ELF32 macros for st_info serve both classes. */
bool rbk_elf_exports(const rbk_elf_symbol *symbol) {
    return symbol->st_shndx != SHN_UNDEF && symbol->st_shndx != SHN_ABS && ELF32_ST_BIND(symbol->st_info) != STB_LOCAL;
}

bool rbk_elf_is_unique(const rbk_elf_symbol *symbol) {
    return ELF32_ST_BIND(symbol->st_info) == STB_GNU_UNIQUE;
}

/* The record that lies `step` bytes after another in the version needs; NULL at the end. Both kinds are one size. */
static void *version_record(const rbk_elf *elf, const void *from, size_t step) {
    size_t left = elf->version_needs_size - (size_t)((const char *)from - elf->version_needs);
    bool fits = step < left && left - step >= sizeof(ElfW(Verneed)) && step % sizeof(ElfW(Word)) == 0;
    return step > 0 && fits ? (char *)from + step : NULL;
}

static ElfW(Verneed) * first_version_need(const rbk_elf *elf) {
    return elf->version_needs_size >= sizeof(ElfW(Verneed)) ? (void *)elf->version_needs : NULL;
}

const char *rbk_elf_symbol_source(const rbk_elf *elf, size_t index) {
    if (!elf->versions)
        return NULL;
    for (ElfW(Verneed) *need = first_version_need(elf); need; need = version_record(elf, need, need->vn_next)) {
        const ElfW(Vernaux) *version = version_record(elf, need, need->vn_aux);
        for (; version; version = version_record(elf, version, version->vna_next))
            if (version->vna_other == (elf->versions[index] & VERSION_INDEX_MASK))
                return rbk_elf_text(elf, need->vn_file);
    }
    return NULL;
}

void rbk_elf_replace_need(rbk_elf *elf, rbk_elf_entry *need, const char *name) {
    ElfW(Word) offset = rbk_elf_add_text(elf, name);
    for (ElfW(Verneed) *from = first_version_need(elf); from; from = version_record(elf, from, from->vn_next))
        if (strcmp(rbk_elf_text(elf, from->vn_file), rbk_elf_text(elf, need->d_un.d_val)) == 0)
            from->vn_file = offset;
    need->d_un.d_val = offset;
}

/* As the System V ABI defines it. */
static uint32_t name_hash(const char *name) {
    uint32_t hash = 0;
    for (; *name; name++) {
        hash = (hash << 4) + (unsigned char)*name;
        hash = (hash ^ ((hash >> 24) & 0xf0)) & 0x0fffffff;
    }
    return hash;
}

/* A DT_HASH table, since a DT_GNU_HASH one would need the symbols put in a new order. */
static void fill_hash_table(const rbk_elf *elf, Elf_Symndx *table) {
    Elf_Symndx count = (Elf_Symndx)elf->symbol_count, *buckets = table + 2, *chains = buckets + count;
    table[0] = table[1] = count;
    for (Elf_Symndx i = 1; i < count; i++) {
        Elf_Symndx *bucket = &buckets[name_hash(rbk_elf_text(elf, elf->symbols[i].st_name)) % count];
        chains[i] = *bucket;
        *bucket = i;
    }
}

static void point_at_tables(rbk_elf *elf, ElfW(Addr) hash_table, ElfW(Addr) strings) {
    for (rbk_elf_entry *entry = elf->entries; entry < elf->entries + elf->entry_count; entry++) {
        if (entry->d_tag == DT_HASH || entry->d_tag == DT_GNU_HASH)
            *entry = (rbk_elf_entry){.d_tag = DT_HASH, .d_un.d_ptr = hash_table};
        if (entry->d_tag == DT_STRTAB)
            entry->d_un.d_ptr = strings;
        if (entry->d_tag == DT_STRSZ)
            entry->d_un.d_val = elf->strings.size;
    }
}

static size_t page_after(size_t offset) {
    return (offset / LARGEST_PAGE + 1) * LARGEST_PAGE;
}

rbk_status rbk_elf_finish(rbk_elf *elf, rbk_buffer *tail, rbk_error *error) {
    /* The list of segments has no room for another, so it moves to the start of the new one. */
    size_t list_size = (elf->segment_count + 1) * sizeof *elf->segments;
    size_t hash_size = (2 + 2 * elf->symbol_count) * sizeof(Elf_Symndx);
    size_t size = list_size + hash_size + elf->strings.size;
    size_t offset = (elf->bytes.size + sizeof(size_t) - 1) / sizeof(size_t) * sizeof(size_t);
    size_t address = page_after(elf->extent) + offset % LARGEST_PAGE;
    ElfW(Phdr) *segments = rbk_buffer_grow(tail, size);
    if (!segments || elf->strings.failed)
        return rbk_fail_memory(error);

    memset(segments, 0, size);
    memcpy(segments, elf->segments, elf->segment_count * sizeof *segments);
    for (size_t i = 0; i < elf->segment_count; i++)
        if (segments[i].p_type == PT_PHDR)
            segments[i].p_type = PT_NULL;
    segments[elf->segment_count] = (ElfW(Phdr)){.p_type = PT_LOAD,
                                                .p_flags = PF_R,
                                                .p_offset = offset,
                                                .p_vaddr = address,
                                                .p_filesz = size,
                                                .p_memsz = size,
                                                .p_align = LARGEST_PAGE};
    fill_hash_table(elf, (void *)(tail->data + list_size));
    memcpy(tail->data + list_size + hash_size, elf->strings.data, elf->strings.size);
    point_at_tables(elf, address + list_size, address + list_size + hash_size);

    ElfW(Ehdr) *header = (void *)elf->bytes.data;
    header->e_phoff = offset;
    header->e_phnum++;
    rbk_buffer_add(&elf->bytes, &(size_t){0}, offset - elf->bytes.size);
    return rbk_buffer_check(&elf->bytes, error);
}
