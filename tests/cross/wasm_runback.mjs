// usage: node wasm_runback.mjs MODULE record|verify|turn_ghost ARGUMENT...
// Runs a command of the cross check in WebAssembly. The files that it reads and writes are copied in and out.
import fs from 'node:fs';
import {parseArgs} from 'node:util';
import {MemoryFiles, loadModule} from './wasm_loader.mjs';

const text = {type: 'string'}, flag = {type: 'boolean'};
const {values: flags, positionals: [wasm, command, ...paths]} = parseArgs({
    allowPositionals: true,
    options: {
        game: text, p1: text, p2: text, seed: text, 'max-frames': text, 'save-p1': text, output: {...text, short: 'o'},
        set: {...text, multiple: true}, lean: flag, json: flag, quiet: flag,
    },
});

function copyIn(files, path) {
    if (!fs.existsSync(path))
        return;
    if (fs.statSync(path).isDirectory())
        fs.readdirSync(path).forEach((name) => copyIn(files, `${path}/${name}`));
    else
        files.write(path, fs.readFileSync(path));
}

const commands = {
    record({exports, memory}) {
        const pass = (value) => (value ? memory.newText(value) : 0);
        const codes = (flags.set ?? []).map((setting) => exports.add_setting(pass(setting)));
        return Math.max(0, ...codes) || exports.record(
            pass(flags.game), pass(flags.p1), pass(flags.p2), BigInt(flags.seed ?? 1), Number(flags['max-frames']),
            flags.lean, pass(flags.output), pass(flags['save-p1']));
    },
    verify: ({exports, memory}) => Math.max(...paths.map((path) => exports.verify(memory.newText(path)))),
    turn_ghost({exports, memory}) {
        const words = new Uint32Array([command, ...paths].map((word) => memory.newText(word)));
        return exports.turn_ghost(words.length, memory.newBytes(new Uint8Array(words.buffer)));
    },
};

async function main() {
    const files = new MemoryFiles();
    const outputs = command === 'turn_ghost' ? paths : [flags.output, flags['save-p1']].filter(Boolean);
    for (const path of command === 'verify' ? paths : (flags.p1 ?? '').split(/[:,=]/).slice(1))
        copyIn(files, path);
    for (const path of outputs)
        files.write(`${path}/../.keep`, new Uint8Array(0)); // makes its folder

    process.exitCode = commands[command](await loadModule(fs.readFileSync(wasm), files, () => ({})));
    for (const path of outputs.filter((output) => files.read(output)))
        fs.writeFileSync(path, files.read(path));
}

await main();
