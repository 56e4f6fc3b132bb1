#include "web/plugins.h"

#include "platform/files.h"
#include "platform/process.h"
#include "recording/member.h"
#include "web/assets.h"

#include <string.h>

#define ENTRY "rbk_agent_plugin"
#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Warnings are for the user's own build, but for these two, which trap in WebAssembly. */
#define COMPILE_FLAGS                                                                                                 \
    "-O2", "-Wno-everything", "-Werror=implicit-function-declaration", "-Werror=incompatible-function-pointer-types", \
        "-fno-caret-diagnostics", "-ferror-limit=3"
#define WASM_TARGET "--target=wasm32-wasi"

static const char *in_folder(web_plugins *self, const char *name) {
    return rbk_arena_print(&self->arena, "%s/%s", self->folder, name);
}

static const char *numbered_file(web_plugins *self, int32_t number, const char *ending) {
    return rbk_arena_print(&self->arena, "%s/plugin%d%s", self->folder, number, ending);
}

/* If clang fails, the message is what it said. */
static rbk_status run_clang(const char *const *arguments, rbk_error *error) {
    rbk_buffer output = {0};
    int exit_code = 0;
    rbk_status status = rbk_program_run(arguments, ".", &output, &exit_code, error);
    while (output.size > 0 && output.data[output.size - 1] == '\n')
        rbk_buffer_cut(&output, output.size - 1);
    if (status == RBK_OK && exit_code != 0)
        status = rbk_fail(error, RBK_ERROR_USAGE, "%s",
                          exit_code == RBK_NOT_INSTALLED ? "there is no clang on the PATH" : rbk_buffer_text(&output));
    rbk_buffer_free(&output);
    return status;
}

static rbk_status write_file(const char *path, rbk_bytes contents, rbk_error *error) {
    return rbk_file_write(path, &(rbk_buffer){.data = (char *)contents.data, .size = contents.size}, false, error);
}

static rbk_status check_toolchain(web_plugins *self, rbk_error *error) {
    const char *source = in_folder(self, "empty.c");
    RBK_TRY(write_file(source, (rbk_bytes){"", 0}, error));
    if (run_clang(ARGUMENTS("clang", WASM_LINK_FLAGS, source, "-o", in_folder(self, "empty.wasm")), error) == RBK_OK)
        return RBK_OK;
    return rbk_error_at(error, "to build an AI into a page, install clang, lld, wasi-libc and libclang-rt-dev-wasm32");
}

static rbk_status prepare_folder(web_plugins *self, rbk_error *error) {
    const char *folder = NULL;
    RBK_TRY(web_check_built(error));
    RBK_TRY(rbk_folder_make_temporary(&self->arena, &folder, error));
    self->folder = folder;
    RBK_TRY(check_toolchain(self, error));

    RBK_TRY(rbk_folder_make(in_folder(self, "runback"), error));
    for (int32_t i = 0; i < web_assets.count; i++) {
        rbk_file asset = web_assets.items[i];
        if (rbk_word_ends(asset.name, ".h"))
            RBK_TRY(write_file(rbk_arena_print(&self->arena, "%s/runback/%s", folder, asset.name), asset.bytes, error));
    }
    return write_file(in_folder(self, "runback.o"), web_asset("runback.o"), error);
}

/* Gives each global that the assembly defines a name of this plugin's own. */
static void print_renames(const char *assembly, int32_t number, rbk_buffer *renames) {
    static const char directive[] = "\n\t.globl\t";
    for (const char *at = strstr(assembly, directive); at; at = strstr(at, directive)) {
        at += strlen(directive);
        int length = (int)strcspn(at, " \t\n");
        rbk_buffer_print(renames, "#pragma redefine_extname %.*s plugin%d_%.*s\n", length, at, number, length, at);
    }
}

static rbk_status write_renames(web_plugins *self, int32_t number, rbk_error *error) {
    rbk_buffer assembly = {0}, renames = {0};
    rbk_status status = rbk_file_read(numbered_file(self, number, ".s"), &assembly, error);
    print_renames(rbk_buffer_text(&assembly), number, &renames);
    if (status == RBK_OK && !strstr(rbk_buffer_text(&renames), " " ENTRY " "))
        status = rbk_fail(error, RBK_ERROR_USAGE, "it defines no function " ENTRY ", or that is static");
    if (status == RBK_OK)
        status = rbk_file_write(numbered_file(self, number, ".h"), &renames, false, error);
    rbk_buffer_free(&assembly);
    rbk_buffer_free(&renames);
    return status;
}

/* Two versions of one AI have the same globals, and any may share a name with Runback's. So a first pass finds their
 * names, and a second changes them. */
static rbk_status compile(web_plugins *self, const char *path, int32_t number, rbk_error *error) {
    const char *source = strchr("-@", *path) ? rbk_arena_print(&self->arena, "./%s", path) : path; /* not a flag */
    RBK_TRY(run_clang(ARGUMENTS("clang", WASM_TARGET, COMPILE_FLAGS, "-I", self->folder, "-S", source, "-o",
                                numbered_file(self, number, ".s")),
                      error));
    RBK_TRY(write_renames(self, number, error));
    RBK_TRY(
        run_clang(ARGUMENTS("clang", WASM_TARGET, COMPILE_FLAGS, "-I", self->folder, "-include",
                            numbered_file(self, number, ".h"), "-c", source, "-o", numbered_file(self, number, ".o")),
                  error));
    return run_clang(ARGUMENTS("clang", COMPILE_FLAGS, "-I", self->folder, "-shared", "-fPIC", source, "-lm", "-o",
                               numbered_file(self, number, ".so")),
                     error);
}

static int32_t plugin_count(const web_plugins *self) {
    return RBK_LENGTH(self->specs, const char *);
}

static rbk_status add_new(web_plugins *self, const rbk_agent_spec *spec, rbk_error *error) {
    if (!rbk_word_ends(spec->path, ".c"))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "'%s' can't go in a page, since a browser can't load a shared library; name its C source, as "
                        "plugin:FILE.c",
                        spec->text);
    if (!rbk_path_exists(spec->path))
        return rbk_fail_system(error, spec->path, "open it");
    if (!self->folder)
        RBK_TRY(prepare_folder(self, error));
    if (compile(self, spec->path, plugin_count(self), error) != RBK_OK)
        return rbk_error_at(error, "cannot build %s into the page", spec->path);

    const char *text = rbk_arena_print(&self->arena, "%s", spec->text);
    rbk_buffer_add(&self->specs, &text, sizeof text);
    return rbk_buffer_check(&self->specs, error);
}

rbk_status web_plugins_add(web_plugins *self, const rbk_agent_spec *spec, rbk_agent_spec *native, rbk_error *error) {
    int32_t number = 0;
    while (number < plugin_count(self) && strcmp(RBK_ITEMS(self->specs, const char *)[number], spec->text) != 0)
        number++;
    if (number == plugin_count(self))
        RBK_TRY(add_new(self, spec, error));

    *native = *spec;
    native->path = numbered_file(self, number, ".so");
    return rbk_arena_check(&self->arena, error);
}

/* The function that platform/wasi/library.c asks. */
static void print_finder(const web_plugins *self, rbk_buffer *source) {
    rbk_buffer_print(source, "#include <string.h>\ntypedef const void *entry(void);\n"
                             "entry *rbk_linked_plugin(const char *spec) {\n");
    for (int32_t number = 0; number < plugin_count(self); number++) {
        rbk_buffer_print(source, "entry plugin%d_" ENTRY ";\nif (strcmp(spec, \"", number);
        for (const char *at = RBK_ITEMS(self->specs, const char *)[number]; *at; at++)
            rbk_buffer_print(source, "\\%03o", (unsigned char)*at);
        rbk_buffer_print(source, "\") == 0) return plugin%d_" ENTRY ";\n", number);
    }
    rbk_buffer_print(source, "return NULL;\n}\n");
}

static rbk_status link_module(web_plugins *self, const char *path, rbk_error *error) {
    rbk_buffer finder = {0};
    print_finder(self, &finder);
    rbk_status status = rbk_file_write(in_folder(self, "finder.c"), &finder, false, error);
    rbk_buffer_free(&finder);
    RBK_TRY(status);

    const char *start[] = {"clang",
                           WASM_LINK_FLAGS,
                           "-Wl,--fatal-warnings",
                           "-o",
                           path,
                           in_folder(self, "runback.o"),
                           in_folder(self, "finder.c")};
    const char **arguments = RBK_NEW(&self->arena, const char *, RBK_COUNT(start) + plugin_count(self) + 1);
    RBK_TRY(rbk_arena_check(&self->arena, error));
    memcpy(arguments, start, sizeof start);
    for (int32_t number = 0; number < plugin_count(self); number++)
        arguments[RBK_COUNT(start) + number] = numbered_file(self, number, ".o");
    if (run_clang(arguments, error) != RBK_OK)
        return rbk_error_at(error, "cannot link the page, which has only your C file, Runback and the C library");
    return RBK_OK;
}

rbk_status web_plugins_link(web_plugins *self, rbk_buffer *module, rbk_error *error) {
    if (plugin_count(self) == 0)
        return RBK_OK;
    const char *path = in_folder(self, "runback.wasm");
    RBK_TRY(link_module(self, path, error));

    rbk_buffer linked = {0};
    rbk_status status = rbk_file_read(path, &linked, error);
    if (status == RBK_OK)
        status = rbk_member_deflate(rbk_buffer_bytes(&linked), 0, module, error);
    rbk_buffer_free(&linked);
    return status;
}

void web_plugins_free(web_plugins *self) {
    if (self->folder) {
        rbk_folder_remove(in_folder(self, "runback"));
        rbk_folder_remove(self->folder);
    }
    rbk_buffer_free(&self->specs);
    rbk_arena_free(&self->arena);
    *self = (web_plugins){0};
}
