/* Reads a shared library's file, and edits it in memory. */
#pragma once

#include <runback/words.h>

#include <link.h>

typedef ElfW(Sym) rbk_elf_symbol;
typedef ElfW(Dyn) rbk_elf_entry;

/* The pointers are into `bytes`. Offsets of names are into `strings`, which can grow. */
typedef struct rbk_elf {
    rbk_buffer bytes, strings;
    ElfW(Phdr) * segments;
    size_t segment_count;
    rbk_elf_entry *entries; /* the dynamic section */
    size_t entry_count;
    rbk_elf_symbol *symbols;
    size_t symbol_count;
    const ElfW(Half) * versions; /* one for each symbol; or NULL */
    char *version_needs;
    size_t version_needs_size;
    uintptr_t extent; /* bytes from its load address to its end */
} rbk_elf;

/* Fails if it isn't a library for this machine, with section headers. Call rbk_elf_free whatever it returns. */
rbk_status rbk_elf_read(const char *path, rbk_elf *elf, rbk_error *error);
void rbk_elf_free(rbk_elf *elf);

/* It moves when a text is next added. */
const char *rbk_elf_text(const rbk_elf *elf, size_t offset);
ElfW(Word) rbk_elf_add_text(rbk_elf *elf, const char *text);
/* The first entry with the tag; or NULL. */
rbk_elf_entry *rbk_elf_find(const rbk_elf *elf, int32_t tag);
/* Whether other libraries can bind to it. */
bool rbk_elf_exports(const rbk_elf_symbol *symbol);
bool rbk_elf_is_unique(const rbk_elf_symbol *symbol);
/* The library that an undefined symbol must come from; or NULL if any will do. */
const char *rbk_elf_symbol_source(const rbk_elf *elf, size_t index);

/* Makes a DT_NEEDED entry name another library. */
void rbk_elf_replace_need(rbk_elf *elf, rbk_elf_entry *need, const char *name);
/* Ends the editing: the file is `bytes`, then `tail`, which is a new segment with the names and their hash table. */
rbk_status rbk_elf_finish(rbk_elf *elf, rbk_buffer *tail, rbk_error *error);
