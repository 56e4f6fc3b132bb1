// Users' own C AIs, built into a page.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readFileSync, writeFileSync} from 'node:fs';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {begin, enterPlaytest, playToEnd, save} from './playtester.mjs';
import {browserTest} from './support.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));

browserTest('two versions of a C AI play in a page as they do natively', async ({open, runback, folder}) => {
    // Both define a global that Runback has too.
    const source = readFileSync(path.join(root, 'docs/examples/c_ai/counter.c'), 'utf8')
        .replace('&me->random, 10', '&me->random, play_open');
    for (const [name, percent] of [['old', 10], ['new', 60]]) {
        writeFileSync(path.join(folder, `${name}.c`), `int play_open = ${percent};\n${source}`);
        execFileSync('cc', ['-shared', '-fPIC', `-I${root}/harness/include`, `${name}.c`, '-o', `${name}.so`],
            {cwd: folder});
    }
    runback('play', '--blind', 'plugin:old.c', 'plugin:new.c', '--matches', '1', '--set', 'round_seconds=10',
        '--html', 'page.html');

    const page = await open('page.html');
    await begin(page);
    await enterPlaytest(page);
    await playToEnd(page);
    await save(page, folder, 'fights.zip');

    const recordings = JSON.parse(runback('verify', 'fights.zip', '--json')).files.map(file => file.path);
    for (const [name, other] of [['old', 'new'], ['new', 'old']]) {
        const recording = recordings.find(each => runback('info', each).includes(`plugin:${name}.c`));
        const repeat = ai =>
            runback('replay', recording, '--mode', 'decisions', '--side', '1', '--ai', `plugin:${ai}.so`);
        repeat(name);
        assert.throws(() => repeat(other), {status: 1});
    }
});
