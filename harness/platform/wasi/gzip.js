// Compresses and inflates for the module, with pako.
'use strict';
/* exported gzipImports */

/**
 * The calls of gzip.h.
 * @param {ModuleMemory} memory
 */
function gzipImports(memory) {
    const DAMAGED = -1, TOO_LARGE = -2, UNKNOWN_SYSTEM = 255;
    /** @type {Uint8Array[]} */
    let result = [];

    /** @type {Record<string, (...values: number[]) => number | void>} */
    const calls = {
        gzip_deflate(at, size, extraAt, extraSize) {
            const header = {os: UNKNOWN_SYSTEM, extra: [...memory.bytes(extraAt, extraSize)]};
            result = [pako.gzip(memory.bytes(at, size), {header})];
            return result[0].length;
        },
        gzip_inflate(at, size, limit) {
            const inflater = new pako.Inflate();
            let total = 0;
            result = [];
            inflater.onData = (part) => {
                total += part.length;
                if (total <= limit)
                    result.push(part);
            };
            inflater.push(memory.bytes(at, size));
            if (total > limit)
                return TOO_LARGE;
            return inflater.ended && !inflater.err ? total : DAMAGED;
        },
        gzip_take(at) {
            for (const part of result.splice(0)) {
                memory.bytes(at, part.length).set(part);
                at += part.length;
            }
        },
    };
    return calls;
}
