// usage: node web_frames.mjs PAGE FRAMES FOLDER
// Plays a page's module with scripted keys, prints each frame's CPU milliseconds, and saves its recordings.
// The calls that paint do nothing, so the times are those of stepping, recording and building the frame.
import fs from 'node:fs';
import path from 'node:path';
import {gunzipSync} from 'node:zlib';
import {MemoryFiles, loadModule} from '../cross/wasm_loader.mjs';

const [pagePath, frames, folder] = process.argv.slice(2);
const page = fs.readFileSync(pagePath, 'utf8');
const part = (name) => page.match(new RegExp(`id="runback-${name}">([^<]*)<`))[1];

const wasm = gunzipSync(Buffer.from(part('module'), 'base64'));
const files = new MemoryFiles();
for (const [name, contents] of JSON.parse(part('files')))
    files.write(name, Buffer.from(contents, 'base64'));

let vertices = 0;
const {exports, memory} = await loadModule(wasm, files, () => ({
    ...Object.fromEntries(WebAssembly.Module.imports(new WebAssembly.Module(wasm))
        .filter(({name}) => !name.startsWith('gzip_')).map(({name}) => [name, () => 0])),
    paint_triangles: (_, count) => (vertices += count),
}));

function check(status) {
    if (status !== 0)
        throw new Error(memory.text(exports.web_error()));
}

// Enter passes each menu, and the rest walk in and attack. Each is held for a few frames of its period.
const keys = Object.entries({Enter: [97, 1], KeyD: [90, 50], KeyJ: [23, 3], KeyK: [41, 3]})
    .map(([code, [period, held]]) => ({key: exports.web_key_of_code(memory.newText(code)), period, held}));

function playFrame(frame) {
    for (const {key, period, held} of keys) {
        if (frame % period === 0 || frame % period === held)
            exports.web_key(key, key, frame % period === 0, false, false);
    }
    const start = process.cpuUsage();
    check(exports.web_update(1000 + frame * 16.6667));
    exports.web_draw();
    const {user, system} = process.cpuUsage(start);
    return (user + system) / 1000;
}

const config = Object.entries(JSON.parse(part('config')).play)
    .flatMap(([key, values]) => [values].flat().filter((value) => value !== false).map((value) => `${key}=${value}\0`));
check(exports.web_play_open(memory.newText(config.join(''))));
const times = Array.from({length: Number(frames)}, (_, frame) => playFrame(frame));
check(exports.web_close());

for (const name of files.paths().filter((each) => each.endsWith('.rbk')))
    fs.writeFileSync(path.join(folder, path.basename(name)), files.read(name));
console.log(JSON.stringify({times, triangles: vertices / 3}));
