// The play page under `runback serve`.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {createInterface} from 'node:readline';
import * as tester from './playtester.mjs';
import {browserTest, program} from './support.mjs';

async function serve(t, folder, port) {
    const words = ['serve', '--blind', 'adaptive', 'random', '--matches', '1', '--set', 'round_seconds=12',
        '--folder', 'playtest', '--port', port];
    const server = spawn(program, words, {cwd: folder, stdio: ['ignore', 'pipe', 'inherit']});
    const exited = once(server, 'exit');
    const kill = () => {
        server.kill('SIGKILL');
        return exited;
    };
    t.after(kill);
    const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), exited]);
    assert.match(String(line), /^Playtesters: /);
    return {link: line.replace('Playtesters: ', ''), kill};
}

browserTest('a served playtest all arrives, despite a reload and a dead server', async ({open, runback, folder, t}) => {
    const {link, kill} = await serve(t, folder, '0');
    const page = await open(link);
    assert.match(await tester.textOf(page), /is sent to 127\.0\.0\.1/);
    await tester.begin(page, 'Sam');
    await tester.enterPlaytest(page);
    await tester.playUntil(page, async () => await tester.matchesPlayed(page) === 1);
    await tester.waitForStatus(page, 'Every finished match has arrived');
    assert.deepEqual(Object.keys(tester.verified(runback, 'playtest')), ['warm-up']);

    // This uploads part of a match, which the later uploads must extend.
    await tester.press(page, 'Enter', 'Enter');
    await tester.fight(page, 1);
    await page.reload();
    await tester.resume(page);
    await tester.press(page, 'Enter');
    await tester.waitForStatus(page, 'Every finished match has arrived');
    const partial = tester.verified(runback, 'playtest').first;

    await kill();
    await tester.playUntil(page, async () => await tester.matchesPlayed(page) === 2);
    await tester.waitForStatus(page, 'The server can’t be reached');
    const restarted = await serve(t, folder, new URL(link).port);
    await page.reload();
    await tester.resume(page);
    await tester.press(page, 'Enter');
    await tester.waitForStatus(page, 'Every finished match has arrived');
    assert(tester.verified(runback, 'playtest').first.frames > partial.frames);

    await restarted.kill();
    await tester.playToEnd(page);
    await tester.waitForStatus(page, 'The server can’t be reached');
    await serve(t, folder, new URL(link).port);
    await tester.waitForStatus(page, 'Everything has arrived');

    await tester.save(page, folder, 'copy.zip');
    const arrived = tester.verified(runback, 'playtest'), played = tester.verified(runback, 'copy.zip');
    for (const part of ['warm-up', 'first', 'second'])
        assert.deepEqual([arrived[part].id, arrived[part].hash], [played[part].id, played[part].hash]);
    assert.deepEqual(arrived.first.answers, {smarter: 'this', harder: 'this', fun: 'this'});
    assert.deepEqual(tester.comparedAis(runback, 'playtest'), ['adaptive', 'random']);

    // The next player, in the same browser, meets the AIs the other way round.
    page.on('dialog', dialog => dialog.accept());
    await Promise.all([page.waitForNavigation(), page.click('#restart')]);
    await tester.begin(page);
    await tester.enterPlaytest(page);
    await tester.playUntil(page, async () => await tester.matchesPlayed(page) === 2);
    await tester.save(page, folder, 'next.zip');
    assert.equal(tester.verified(runback, 'next.zip').first.sides[1].agent, played.second.sides[1].agent);
});

browserTest('a refused upload is never shown as arrived', async ({open, folder, t}) => {
    const {link} = await serve(t, folder, '0');
    const cutUploads = () => {
        const send = fetch;
        globalThis.fetch = (address, request) => send(address, {...request, body: request.body?.slice(0, -40)});
    };
    const page = await open(link, {before: cutUploads});
    await tester.begin(page);
    await tester.enterPlaytest(page);
    await tester.playToEnd(page);
    await tester.waitForStatus(page, 'Not everything has arrived. Save your fights');
});
