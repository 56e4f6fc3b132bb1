// Starts runback.wasm, and reads and writes its memory.
'use strict';
/* exported loadModule */

/** @typedef {Record<string, (...values: (number | boolean)[]) => number>} ModuleExports */

/** The memory moves as it grows, so keep no view of it across a call into the module. */
class ModuleMemory {
    /** @param {() => WebAssembly.Exports} exports */
    constructor(exports) {
        this.buffer = () => /** @type {WebAssembly.Memory} */ (exports().memory).buffer;
        this.calls = () => /** @type {ModuleExports} */ (exports());
    }

    view() {
        return new DataView(this.buffer());
    }

    /**
     * @param {number} at
     * @param {number} size
     */
    bytes(at, size) {
        return new Uint8Array(this.buffer(), at, size);
    }

    /** @param {number} at of a C string */
    text(at) {
        const rest = new Uint8Array(this.buffer(), at);
        return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
    }

    /**
     * Copies the bytes in, and returns their address, which is the caller's to free.
     * @param {Uint8Array} bytes
     */
    newBytes(bytes) {
        const at = this.calls().malloc(bytes.length + 1);
        if (at === 0)
            throw new Error('out of memory');
        this.bytes(at, bytes.length).set(bytes);
        return at;
    }

    /** @param {string} text */
    newText(text) {
        return this.newBytes(new TextEncoder().encode(`${text}\0`));
    }

    /** @param {number} at */
    free(at) {
        this.calls().free(at);
    }
}

/**
 * Starts an instance with a memory of its own. An import that is left out throws if it is called.
 * @param {BufferSource} wasm
 * @param {MemoryFiles} files
 * @param {(memory: ModuleMemory) => WebAssembly.ModuleImports} hostImports what the C code marks WASM_IMPORT
 * @returns {Promise<{exports: ModuleExports, memory: ModuleMemory}>}
 */
async function loadModule(wasm, files, hostImports) {
    const module = await WebAssembly.compile(wasm);
    /** @type {ModuleMemory} */
    const memory = new ModuleMemory(() => instance.exports);
    /** @type {WebAssembly.Imports} */
    const imports = {
        wasi_snapshot_preview1: wasiImports(memory, files),
        host: {...gzipImports(memory), ...hostImports(memory)},
    };
    for (const {module: group, name} of WebAssembly.Module.imports(module)) {
        imports[group] ??= {};
        imports[group][name] ??= () => {
            throw new Error(`this page has no ${name}`);
        };
    }

    const instance = await WebAssembly.instantiate(module, imports);
    memory.calls()._initialize();
    return {exports: memory.calls(), memory};
}
