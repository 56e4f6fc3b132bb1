// Loads a module under node with the scripts that a page uses.
'use strict';

const fs = require('fs');
const path = require('path');
const vm = require('vm');

const folder = path.join(__dirname, '../../harness/platform/wasi');
const scripts = ['files.js', 'gzip.js', 'wasi.js', 'module.js'].map((name) => path.join(folder, name));
globalThis.crypto ??= require('crypto').webcrypto;
for (const script of ['/usr/share/nodejs/pako/dist/pako.min.js', ...scripts])
    vm.runInThisContext(fs.readFileSync(script, 'utf8'), {filename: script});

module.exports = vm.runInThisContext('({MemoryFiles, loadModule})');
