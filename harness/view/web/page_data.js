// Reads what harness/web/page.c put in the page.
'use strict';
/* exported pageConfig, pageFiles, pageModule, pageText */

/** @param {string} name */
function pageText(name) {
    return document.getElementById(`runback-${name}`)?.textContent ?? '';
}

/** @param {string} text */
function bytesOfBase64(text) {
    const characters = atob(text);
    return new Uint8Array(characters.length).map((_, at) => characters.charCodeAt(at));
}

/** @returns {any} */
function pageConfig() {
    return JSON.parse(pageText('config'));
}

/** A new copy each time. */
function pageFiles() {
    const files = new MemoryFiles();
    for (const [path, contents] of JSON.parse(pageText('files')))
        files.write(path, bytesOfBase64(contents));
    return files;
}

function pageModule() {
    try {
        const wasm = pako.ungzip(bytesOfBase64(pageText('module')));
        if (wasm)
            return wasm;
    } catch {
        // pako throws for altered bytes, and returns nothing for missing ones
    }
    throw new Error('this page is damaged. Ask for a new copy');
}
