// The files of a page.
'use strict';
/* exported MemoryFiles */

/** The folder that the module takes for the disk. A folder exists if it was made, or if a file is in it. */
class MemoryFiles {
    constructor() {
        /** @type {Map<string, MemoryFile>} */
        this.files = new Map();
        this.folders = new Set(['']);
        /** @type {(path: string) => void} called from inside the module, after it writes or removes a file */
        this.onChange = () => {};
    }

    /**
     * One spelling for each place, with no slash in front. A leading ".." stays, as a name like any other.
     * @param {string} path
     */
    static normalize(path) {
        /** @type {string[]} */
        const names = [];
        for (const name of path.split('/')) {
            if (name === '..' && names.length > 0 && names[names.length - 1] !== '..')
                names.pop();
            else if (name !== '' && name !== '.')
                names.push(name);
        }
        return names.join('/');
    }

    paths() {
        return [...this.files.keys()];
    }

    /**
     * A copy of the file's bytes.
     * @param {string} path
     */
    read(path) {
        const file = this.files.get(MemoryFiles.normalize(path));
        return file && file.read(0, file.size).slice();
    }

    /**
     * @param {string} path
     * @param {Uint8Array} bytes
     */
    write(path, bytes) {
        const file = new MemoryFile(MemoryFiles.normalize(path));
        file.write(0, bytes);
        this.files.set(file.path, file);
        const names = file.path.split('/');
        for (let count = 1; count < names.length; count++)
            this.folders.add(names.slice(0, count).join('/'));
    }

    /** @param {string} path */
    remove(path) {
        this.files.delete(MemoryFiles.normalize(path));
    }

    /**
     * The names directly in a folder.
     * @param {string} folder normalized
     */
    list(folder) {
        const start = folder === '' ? '' : `${folder}/`;
        return [...this.folders, ...this.files.keys()]
            .filter((path) => path.startsWith(start))
            .map((path) => path.slice(start.length))
            .filter((name) => name !== '' && !name.includes('/'));
    }
}

class MemoryFile {
    /** @param {string} path */
    constructor(path) {
        this.path = path;
        this.size = 0;
        this.room = new Uint8Array(0);
    }

    /**
     * @param {number} offset
     * @param {number} most
     */
    read(offset, most) {
        return this.room.subarray(offset, Math.min(offset + most, this.size));
    }

    /**
     * @param {number} offset
     * @param {Uint8Array} bytes
     */
    write(offset, bytes) {
        this.size = Math.max(this.size, offset + bytes.length);
        if (this.size > this.room.length) {
            const larger = new Uint8Array(Math.max(this.size, 2 * this.room.length));
            larger.set(this.room);
            this.room = larger;
        }
        this.room.set(bytes, offset);
    }
}
