/* Private copies of a plugin's files. The loader shares by file, by soname and by symbol, so a copy differs in all
 * three. dlmopen would hide the program's rbk_ functions and bring a second malloc, and sanitizers refuse
 * RTLD_DEEPBIND. */
#include "platform/linux/plugin_files.h"

#include "platform/files.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* What a plugin shares with the program even if it brings its own: memory, and the runtimes of C, C++ and Runback. */
static const char *const shared_symbols[] = {"rbk_*",
                                             "malloc",
                                             "calloc",
                                             "realloc",
                                             "reallocarray",
                                             "free",
                                             "malloc_usable_size",
                                             "memalign",
                                             "posix_memalign",
                                             "aligned_alloc",
                                             "valloc",
                                             "pvalloc",
                                             "environ",
                                             "_[!Z]*",
                                             "_Zn[wa]*",
                                             "_Zd[la]*",
                                             "_ZS[a-z]*",
                                             "_ZNS[a-z]*",
                                             "_ZNKS[a-z]*",
                                             "_ZT?S[a-z]*",
                                             "_ZT?NS[a-z]*",
                                             "_Z*N10__cxxabiv1*"};

typedef void constructor(int count, char **arguments, char **environment);

static int argument_count;
static char **argument_list;

/* glibc hands these to every constructor, and the runtimes of some languages need them. */
__attribute__((constructor)) static void keep_arguments(int count, char **arguments) {
    argument_count = count;
    argument_list = arguments;
}

bool rbk_symbol_would_be_replaced(const char *name) {
    if (!dlsym(RTLD_DEFAULT, name))
        return false;
    for (int32_t i = 0; i < RBK_COUNT(shared_symbols); i++)
        if (fnmatch(shared_symbols[i], name, 0) == 0)
            return false;
    return true;
}

static int compare_names(const void *name, const void *item) {
    return strcmp(name, *(const char *const *)item);
}

/* Sorted. */
static void list_replaced_symbols(rbk_plugin *plugin, rbk_buffer *names) {
    for (const rbk_plugin_file *file = plugin->files; file; file = file->next)
        for (size_t i = 0; i < file->elf.symbol_count; i++) {
            const char *name = rbk_elf_text(&file->elf, file->elf.symbols[i].st_name);
            if (!rbk_elf_exports(&file->elf.symbols[i]) || !rbk_symbol_would_be_replaced(name))
                continue;
            name = rbk_arena_print(&plugin->arena, "%s", name);
            rbk_buffer_add(names, (const void *)&name, sizeof name);
        }
    rbk_sort_text(RBK_ITEMS(*names, const char *), RBK_LENGTH(*names, const char *));
}

/* A name changes in all of the plugin's files alike, so they go on sharing it among themselves. */
static void edit_symbols(rbk_plugin *plugin, rbk_elf *elf, const rbk_buffer *replaced) {
    size_t count = replaced->size / sizeof(const char *);
    for (size_t i = 0; i < elf->symbol_count; i++) {
        rbk_elf_symbol *symbol = &elf->symbols[i];
        if (rbk_elf_is_unique(symbol))
            symbol->st_info = (unsigned char)ELF32_ST_INFO(STB_GLOBAL, ELF32_ST_TYPE(symbol->st_info));

        const char *name = rbk_elf_text(elf, symbol->st_name);
        if (count == 0 || !bsearch(name, replaced->data, count, sizeof(const char *), compare_names))
            continue;
        const char *source = rbk_elf_symbol_source(elf, i);
        if (!source || rbk_plugin_file_named(plugin, source))
            symbol->st_name = rbk_elf_add_text(elf, rbk_arena_print(&plugin->arena, "%s.private", name));
    }
}

static void edit_library_names(rbk_plugin *plugin, rbk_plugin_file *file) {
    rbk_elf *elf = &file->elf;
    file->needs = RBK_NEW(&plugin->arena, rbk_plugin_file *, elf->entry_count);
    for (rbk_elf_entry *entry = elf->entries; entry < elf->entries + elf->entry_count; entry++) {
        if (entry->d_tag == DT_SONAME)
            entry->d_un.d_val = rbk_elf_add_text(elf, file->copy_path);
        if (entry->d_tag != DT_NEEDED && entry->d_tag != DT_RPATH && entry->d_tag != DT_RUNPATH)
            continue;

        const char *text = rbk_elf_text(elf, entry->d_un.d_val);
        const char *expanded = rbk_plugin_expand_origin(file, text, &plugin->arena);
        rbk_plugin_file *needed = rbk_plugin_file_named(plugin, text);
        if (needed && file->needs)
            file->needs[file->need_count++] = needed;
        if (entry->d_tag == DT_NEEDED)
            rbk_elf_replace_need(elf, entry, needed ? needed->copy_path : expanded);
        else
            entry->d_un.d_val = rbk_elf_add_text(elf, expanded);
    }
}

/* The entry's value, or 0. The entry becomes one that the loader ignores. */
static size_t take_entry(rbk_elf *elf, int32_t tag) {
    rbk_elf_entry *entry = rbk_elf_find(elf, tag);
    if (!entry)
        return 0;
    entry->d_tag = DT_CHECKSUM;
    return entry->d_un.d_val;
}

/* A constructor may ask dladdr where its file is, to read data beside it. It waits until that gives the real path. */
static void put_off_constructors(rbk_plugin_file *file) {
    file->init_offset = take_entry(&file->elf, DT_INIT);
    file->init_array_offset = take_entry(&file->elf, DT_INIT_ARRAY);
    file->init_array_size = take_entry(&file->elf, DT_INIT_ARRAYSZ);
}

/* The loader knows a library by its path for good, but a descriptor's number comes round again. So each path also
 * spells a serial number in binary, with "./" and "/". It says the process's id, since "self" would mislead a debugger.
 */
static rbk_status create_copy(rbk_plugin_file *file, rbk_arena *arena, rbk_error *error) {
    static uint32_t serial;
    char process[32] = "";
    if (readlink("/proc/self", process, sizeof process - 1) < 0)
        return rbk_fail_system(error, "/proc/self", "read it, to load a private copy of the plugin");
    file->descriptor = memfd_create("runback-plugin", MFD_CLOEXEC);
    if (file->descriptor < 0)
        return rbk_fail_system(error, file->path, "make a private copy of it");

    const char *digits = "";
    for (uint32_t rest = ++serial; rest > 0; rest /= 2)
        digits = rbk_arena_print(arena, "%s%s", digits, rest % 2 ? "./" : "/");
    file->copy_path = rbk_arena_print(arena, "/proc/%s/fd/%s%d", process, digits, file->descriptor);
    return RBK_OK;
}

static rbk_status write_copy(rbk_plugin_file *file, rbk_error *error) {
    rbk_output output = {.descriptor = file->descriptor, .path = "a private copy"};
    rbk_buffer tail = {0};
    rbk_status status = rbk_elf_finish(&file->elf, &tail, error);
    if (status == RBK_OK)
        status = rbk_output_write(&output, rbk_buffer_bytes(&file->elf.bytes), error);
    if (status == RBK_OK)
        status = rbk_output_write(&output, rbk_buffer_bytes(&tail), error);
    rbk_buffer_free(&tail);
    return status;
}

rbk_status rbk_plugin_copy(rbk_plugin *plugin, rbk_error *error) {
    plugin->copied = true;
    for (rbk_plugin_file *file = plugin->files; file; file = file->next)
        RBK_TRY(create_copy(file, &plugin->arena, error));

    rbk_buffer replaced = {0};
    list_replaced_symbols(plugin, &replaced);
    rbk_status status = rbk_buffer_check(&replaced, error);
    for (rbk_plugin_file *file = plugin->files; file && status == RBK_OK; file = file->next) {
        edit_symbols(plugin, &file->elf, &replaced);
        edit_library_names(plugin, file);
        put_off_constructors(file);
        status = write_copy(file, error);
    }
    rbk_buffer_free(&replaced);
    return status == RBK_OK ? rbk_arena_check(&plugin->arena, error) : status;
}

void rbk_plugin_construct(rbk_plugin_file *file) {
    file->constructed = true;
    for (size_t i = file->need_count; i > 0; i--)
        if (!file->needs[i - 1]->constructed)
            rbk_plugin_construct(file->needs[i - 1]);

    /* NOLINTBEGIN(performance-no-int-to-ptr): the loader gives its addresses as numbers */
    if (file->init_offset)
        ((constructor *)(file->start + file->init_offset))(argument_count, argument_list, environ);
    constructor *const *list = (constructor *const *)(file->start + file->init_array_offset);
    /* NOLINTEND(performance-no-int-to-ptr) */
    for (size_t i = 0; i < file->init_array_size / sizeof *list; i++)
        list[i](argument_count, argument_list, environ);
}
