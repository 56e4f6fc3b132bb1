/* What Runback reads of a shared library: its ELF tables, to copy it, and the options that an emulator declares. */
#include "fuzz.h"

#include "platform/linux/elf_file.h"
#include "retro/core_options.h"

#include <dlfcn.h>
#include <string.h>

void run_library(const target *self, rbk_bytes input) {
    (void)input;
    rbk_elf elf = {0};
    rbk_buffer tail = {0};
    if (accepted(rbk_elf_read(self->file, &elf, &error))) {
        for (size_t i = 0; i < elf.symbol_count; i++) {
            const char *source = rbk_elf_symbol_source(&elf, i);
            rbk_arena_print(&texts, "%s %s", rbk_elf_text(&elf, elf.symbols[i].st_name), source ? source : "");
        }
        rbk_elf_entry *need = rbk_elf_find(&elf, DT_NEEDED);
        if (need)
            rbk_elf_replace_need(&elf, need, "another.so");
        accepted(rbk_elf_finish(&elf, &tail, &error));
    }
    rbk_buffer_free(&tail);
    rbk_elf_free(&elf);
}

/* inih is a small one. */
void seed_library(void) {
    Dl_info found = {0};
    require(dladdr(dlsym(RTLD_DEFAULT, "ini_parse_file"), &found) != 0, "inih is loaded");
    add_file_seed(found.dli_fname);
}

void run_core_option(const target *self, rbk_bytes input) {
    (void)self;
    rbk_core_options options = {0};
    rbk_core_options_declare(&options, "region", rbk_arena_copy(&texts, input.data, input.size));
    const char *usual = rbk_core_options_value(&options, (rbk_options){0}, "region");
    if (usual)
        must(rbk_core_options_check(&options, (rbk_options){&(rbk_option){"region", usual}, 1}, &error));
    rbk_core_options_free(&options);
}

void seed_core_option(void) {
    static const char text[] = "Region; auto|ntsc|pal";
    add_seed((rbk_bytes){text, strlen(text)});
}
