// Gives node the scripts with which a page loads its module.
import {webcrypto} from 'node:crypto';
import fs from 'node:fs';
import vm from 'node:vm';

const scripts = ['files.js', 'gzip.js', 'wasi.js', 'module.js']
    .map((name) => new URL(`../../harness/platform/wasi/${name}`, import.meta.url));
globalThis.crypto ??= webcrypto;
for (const script of ['/usr/share/nodejs/pako/dist/pako.min.js', ...scripts])
    vm.runInThisContext(fs.readFileSync(script, 'utf8'), {filename: String(script)});

export const {MemoryFiles, loadModule} = vm.runInThisContext('({MemoryFiles, loadModule})');
