// The system, as the module sees it.
'use strict';
/* exported wasiImports */

/**
 * The calls of WASI preview 1 that the module makes: files, clocks and random numbers.
 * @param {ModuleMemory} memory
 * @param {MemoryFiles} disk
 */
function wasiImports(memory, disk) {
    const OK = 0, BAD_DESCRIPTOR = 8, EXISTS = 20, INVALID = 28, IS_FOLDER = 31, NOT_FOUND = 44, NOT_FOLDER = 54,
        NOT_EMPTY = 55;
    const DEVICE = 2, FOLDER = 3, FILE = 4;
    const OPEN_CREATE = 1, OPEN_FOLDER = 2, OPEN_EXCLUSIVE = 4, OPEN_TRUNCATE = 8, APPEND = 1;
    const STANDARD_OUTPUT = 1, STANDARD_ERROR = 2, ROOT = 3, REAL_TIME = 0;

    /** @type {Map<number, {path: string, file?: MemoryFile, position: number, appends?: boolean}>} */
    const opened = new Map([[ROOT, {path: '', position: 0}]]);
    let lastDescriptor = ROOT;
    /** @type {Map<string, number>} */
    const inodes = new Map();

    const view = memory.view.bind(memory), bytes = memory.bytes.bind(memory);
    /** @type {(at: number, size: number) => string} */
    const pathAt = (at, size) => MemoryFiles.normalize(new TextDecoder().decode(bytes(at, size)));
    /** @type {(at: number, value: number) => number} */
    const give32 = (at, value) => (view().setUint32(at, value, true), OK);
    /** @type {(at: number, value: number) => number} */
    const give64 = (at, value) => (view().setBigUint64(at, BigInt(value), true), OK);
    /** @type {(path: string) => number} */
    const inodeOf = (path) => inodes.get(path) || inodes.set(path, inodes.size + 1).size;
    /** @type {(path: string) => number} */
    const typeOf = (path) => (disk.files.has(path) ? FILE : FOLDER);
    /** @type {(path: string) => boolean} */
    const exists = (path) => disk.files.has(path) || disk.folders.has(path);
    /** @type {(path: string) => boolean} */
    const hasFolder = (path) => disk.folders.has(path.split('/').slice(0, -1).join('/'));
    /** @type {(list: number, count: number) => Uint8Array[]} */
    const buffers = (list, count) => Array.from({length: count}, (_, i) =>
        bytes(view().getUint32(list + 8 * i, true), view().getUint32(list + 8 * i + 4, true)));

    /** @type {Record<string, (...values: number[]) => number>} 64-bit values are BigInts, which Number() converts */
    const calls = {
        environ_sizes_get: (count, size) => give32(count, 0) || give32(size, 0),
        environ_get: () => OK,
        proc_exit(code) {
            throw new Error(`the module exited with code ${code}`);
        },
        random_get: (at, size) => (crypto.getRandomValues(bytes(at, size)), OK),
        clock_time_get: (clock, _precision, result) =>
            give64(result, Math.round(1e6 * (clock === REAL_TIME ? Date.now() : performance.now()))),

        fd_prestat_get: (descriptor, result) =>
            descriptor === ROOT ? give32(result, 0) || give32(result + 4, '/'.length) : BAD_DESCRIPTOR,
        fd_prestat_dir_name: (_descriptor, at) => (view().setUint8(at, '/'.charCodeAt(0)), OK),
        fd_fdstat_get(descriptor, result) {
            const open = opened.get(descriptor);
            // No flags, and every right. A device with no rights is a terminal, so each line printed shows at once.
            bytes(result, 24).fill(0, 0, 8).fill(open ? 0xff : 0, 8);
            view().setUint8(result, open ? typeOf(open.path) : DEVICE);
            return OK;
        },
        fd_fdstat_set_flags: () => OK,
        fd_sync: () => OK,
        fd_close: (descriptor) => (opened.delete(descriptor) ? OK : BAD_DESCRIPTOR),

        path_open(_root, _lookup, at, size, how, _rights, _inherited, flags, result) {
            const path = pathAt(at, size);
            if (!exists(path) && !(how & OPEN_CREATE && hasFolder(path)))
                return NOT_FOUND;
            if (exists(path) && how & OPEN_EXCLUSIVE)
                return EXISTS;
            if (disk.folders.has(path) && how & OPEN_CREATE)
                return IS_FOLDER;
            if (disk.files.has(path) && how & OPEN_FOLDER)
                return NOT_FOLDER;
            if (!exists(path) || how & OPEN_TRUNCATE)
                disk.write(path, new Uint8Array(0));
            opened.set(++lastDescriptor, {path, file: disk.files.get(path), position: 0, appends: !!(flags & APPEND)});
            return give32(result, lastDescriptor);
        },
        fd_seek(descriptor, offset, whence, result) {
            const open = opened.get(descriptor);
            if (!open || !open.file)
                return BAD_DESCRIPTOR;
            const position = [0, open.position, open.file.size][whence] + Number(offset);
            if (position < 0)
                return INVALID;
            open.position = position;
            return give64(result, position);
        },
        fd_read(descriptor, list, count, result) {
            const open = opened.get(descriptor);
            if (!open || !open.file)
                return BAD_DESCRIPTOR;
            const start = open.position;
            for (const buffer of buffers(list, count)) {
                const part = open.file.read(open.position, buffer.length);
                buffer.set(part);
                open.position += part.length;
            }
            return give32(result, open.position - start);
        },
        fd_write(descriptor, list, count, result) {
            const open = opened.get(descriptor), parts = buffers(list, count);
            if (descriptor === STANDARD_OUTPUT || descriptor === STANDARD_ERROR) {
                console.log(parts.map((part) => new TextDecoder().decode(part)).join('').trimEnd());
            } else if (open && open.file) {
                for (const part of parts) {
                    const offset = open.appends ? open.file.size : open.position;
                    open.file.write(offset, part);
                    open.position = offset + part.length;
                }
                disk.onChange(open.file.path);
            } else {
                return BAD_DESCRIPTOR;
            }
            return give32(result, parts.reduce((total, part) => total + part.length, 0));
        },

        // The listing is cut off where the room ends, and the caller asks again from the first entry that it missed.
        fd_readdir(descriptor, at, room, first, result) {
            const open = opened.get(descriptor);
            if (!open || open.file)
                return BAD_DESCRIPTOR;
            const names = disk.list(open.path);
            let used = 0;
            for (let i = Number(first); i < names.length && used < room; i++) {
                const name = new TextEncoder().encode(names[i]);
                const path = MemoryFiles.normalize(`${open.path}/${names[i]}`);
                const entry = new Uint8Array(24 + name.length), fields = new DataView(entry.buffer);
                fields.setUint32(0, i + 1, true);
                fields.setUint32(8, inodeOf(path), true);
                fields.setUint32(16, name.length, true);
                fields.setUint8(20, typeOf(path));
                entry.set(name, 24);
                const part = entry.subarray(0, room - used);
                bytes(at + used, part.length).set(part);
                used += part.length;
            }
            return give32(result, used);
        },
        path_filestat_get(_root, _lookup, at, size, result) {
            const path = pathAt(at, size), file = disk.files.get(path);
            if (!exists(path))
                return NOT_FOUND;
            bytes(result, 64).fill(0);
            view().setUint8(result + 16, typeOf(path));
            return give64(result + 8, inodeOf(path)) || give64(result + 32, file ? file.size : 0);
        },
        path_readlink: () => INVALID,
        path_link: () => INVALID,
        path_create_directory(_root, at, size) {
            const path = pathAt(at, size);
            if (exists(path))
                return EXISTS;
            return hasFolder(path) ? (disk.folders.add(path), OK) : NOT_FOUND;
        },
        path_remove_directory(_root, at, size) {
            const path = pathAt(at, size);
            if (disk.list(path).length > 0)
                return NOT_EMPTY;
            return disk.folders.delete(path) ? OK : NOT_FOUND;
        },
        path_unlink_file(_root, at, size) {
            const path = pathAt(at, size);
            if (!disk.files.delete(path))
                return disk.folders.has(path) ? IS_FOLDER : NOT_FOUND;
            disk.onChange(path);
            return OK;
        },
        path_rename(_root, fromAt, fromSize, _toRoot, toAt, toSize) {
            const from = pathAt(fromAt, fromSize), to = pathAt(toAt, toSize), file = disk.files.get(from);
            if (!file || !hasFolder(to))
                return NOT_FOUND;
            disk.files.delete(from);
            disk.files.set(to, file);
            file.path = to;
            disk.onChange(from);
            disk.onChange(to);
            return OK;
        },
    };
    return calls;
}
