// `play --html`, from a file on disk.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import path from 'node:path';
import * as tester from './playtester.mjs';
import {advance, browserTest, program} from './support.mjs';

const FIXTURES = new URL('../../fixtures/', import.meta.url).pathname;

browserTest('a blind playtest with a reload in it verifies and is compared', async ({open, runback, folder}) => {
    runback('play', '--blind', 'adaptive', 'random', '--matches', '1', '--set', 'round_seconds=12', '--tag', 'build=42',
        '--seed', '7', '--html', 'playtest.html');
    const page = await open('playtest.html');
    const shown = [await tester.textOf(page)];
    assert.match(shown[0], /What is recorded.*Nothing is sent/s);

    const name = 'Zoë <b>"x"</b>';
    await tester.begin(page, name);
    await tester.enterPlaytest(page);
    await tester.playUntil(page, async () => await tester.matchesPlayed(page) === 1);
    await tester.press(page, 'Enter', 'Enter');
    await tester.fight(page, 2);
    await tester.save(page, folder, 'midway.zip');

    await page.reload();
    shown.push(await tester.textOf(page));
    assert(shown[1].includes(name));
    await tester.resume(page);
    await tester.press(page, 'Enter');
    await tester.playUntil(page, async () => await tester.matchesPlayed(page) === 3);
    await tester.save(page, folder, 'all-but-answers.zip');
    await tester.playToEnd(page);
    await page.reload();
    await page.waitForSelector('#end-screen');
    await tester.save(page, folder, 'all.zip');
    shown.push(await tester.textOf(page));

    const midway = tester.verified(runback, 'midway.zip'), all = tester.verified(runback, 'all.zip');
    assert.deepEqual(Object.keys(midway).sort(), ['first', 'warm-up']);
    assert.equal(all.first.id, midway.first.id);
    assert(midway.first.frames > 0 && all.first.frames > midway.first.frames);
    assert.deepEqual(all.first.answers, {smarter: 'this', harder: 'this', fun: 'this'});
    assert.deepEqual(all.second.answers, {smarter: 'other', harder: 'other', fun: 'other'});
    assert(Object.values(all).some(recording => recording.sides[0].moves.length > 0), 'the keys attacked');
    for (const recording of Object.values(all)) {
        assert.equal(recording.sides[0].player, name);
        assert.equal(recording.tags.build, '42');
        shown.push(path.basename(recording.path));
    }
    assert.doesNotMatch(shown.join().replace('random id', ''), /adaptive|random/);
    assert.deepEqual(tester.comparedAis(runback, 'all.zip'), ['adaptive', 'random']);

    const [alone, together] = [['all.zip'], ['all-but-answers.zip', 'all.zip', 'midway.zip']].map(files =>
        JSON.parse(runback('compare', '--recorded', ...files, '--json')));
    assert(alone.answers.length > 0);
    assert.deepEqual([together.results, together.answers], [alone.results, alone.answers]);
});

browserTest('closing the tab changes nothing in the session', async ({open, runback, folder}) => {
    const hashes = [];
    for (const isInterrupted of [false, true]) {
        const file = `${isInterrupted}.html`;
        runback('play', '--seed', '7', '--set', 'round_seconds=5', '--tag', `page=${file}`, '--html', file);
        let page = await open(file);
        await tester.begin(page);
        await tester.press(page, 'Enter', 'Enter');
        await tester.playUntil(page, async () => await tester.matchesPlayed(page) === 1);
        await tester.press(page, 'Enter');
        await tester.fight(page, 1);

        // A key that is down as the tab closes must not stay down.
        await page.keyboard.down('a');
        await advance(page, 5, {draw: false});
        if (isInterrupted) {
            await page.goto('about:blank');
            await page.close();
            page = await open(file);
            await tester.resume(page);
        } else {
            await page.keyboard.up('a');
            await page.keyboard.press('Escape');
        }
        await tester.press(page, 'Enter');
        await tester.fight(page, 2);
        await tester.save(page, folder, `${isInterrupted}.zip`);
        hashes.push(tester.verified(runback, `${isInterrupted}.zip`).only.hash);
    }
    assert.equal(hashes[1], hashes[0]);
});

browserTest('a second tab takes over, and another playtest is left alone', async ({open, runback, folder}) => {
    runback('play', '--html', 'one.html');
    runback('play', '--vs', 'random', '--html', 'other.html');
    const first = await open('one.html');
    await tester.begin(first);
    await tester.press(first, 'Enter', 'Enter');
    await tester.fight(first, 1);
    await tester.save(first, folder, 'first.zip');

    const other = await open('other.html');
    await tester.begin(other);
    const second = await open('one.html');
    await tester.resume(second);
    await tester.press(second, 'Enter');
    await tester.fight(second, 1);
    await tester.save(second, folder, 'second.zip');

    await first.bringToFront();
    await first.waitForSelector('#other-tab-screen');
    assert(await other.$('#game-screen'));
    await first.reload();
    await tester.resume(first);
    await tester.save(first, folder, 'again.zip');
    const [before, after, again] = ['first.zip', 'second.zip', 'again.zip'].map(file =>
        tester.verified(runback, file).only);
    assert(after.frames > before.frames);
    assert.deepEqual([again.id, again.hash], [before.id, after.hash]);
});

browserTest('without storage it warns, and still plays and saves', async ({open, runback, folder}) => {
    runback('play', '--html', 'page.html');
    const refuseStorage = () => Object.defineProperty(globalThis, 'localStorage', {
        get() {
            throw new DOMException('Access is denied', 'SecurityError');
        },
    });
    const page = await open('page.html', {before: refuseStorage});
    await tester.waitForStatus(page, 'This browser won’t keep your progress');
    await tester.begin(page);
    await tester.press(page, 'Enter', 'Enter');
    await tester.fight(page, 1);
    await tester.waitForStatus(page, 'This browser won’t keep your progress');
    await tester.save(page, folder, 'fights.zip');
    assert(tester.verified(runback, 'fights.zip').only.frames > 0);
});

browserTest('damaged progress is explained, and the player can start again', async ({open, runback}) => {
    runback('play', '--html', 'page.html');
    const page = await open('page.html');
    await tester.begin(page);
    await page.reload();
    await page.evaluate(() => {
        const key = Object.keys(localStorage).find(each => !each.endsWith('owner'));
        localStorage[key] = JSON.stringify({...JSON.parse(localStorage[key]), journal: '0 3 40 40 99 0 1\n'});
    });
    await page.click('#continue');
    await page.waitForSelector('#failure-screen');
    assert.match(await tester.textOf(page), /the stored progress is damaged/);
    page.on('dialog', dialog => dialog.accept());
    await Promise.all([page.waitForNavigation(), page.click('#restart')]);
    assert(await page.$('#begin-screen'));
});

browserTest('the page carries the user’s files, and no others', async ({open, runback, folder}) => {
    const copy = (fixture, name) => {
        mkdirSync(path.dirname(path.join(folder, name)), {recursive: true});
        copyFileSync(path.join(FIXTURES, fixture), path.join(folder, name));
    };
    copy('fighters/bruno.fgt', 'data/fighters/mine.fgt');
    copy('stages/dojo.stage', 'my.stage');
    copy('tactics/default.tactics', 'my.tactics');
    copy('personas/poker.persona', 'data/personas/sparring.persona');
    copy('personas/poker.persona', 'data/personas/unused.persona');
    const game = ['--data', 'data/', '--set', 'p1.fighter=mine', '--set', 'stage=./my.stage',
        '--set', 'round_seconds=4'];
    runback('record', '--p1', 'persona:poker', '--p2', 'adaptive', '--save-p2', 'a.memory', '-o', 'a.rbk', ...game);
    runback('ghost', 'a.rbk', '-o', 'a.ghost', ...game.slice(0, 2));

    const upAndBack = `../${path.basename(folder)}`;
    const trained = `adaptive:memory=${folder}/a.memory,tactics=${upAndBack}/my.tactics`;
    for (const [index, opponent] of [trained, 'persona:sparring', 'ghost:a.ghost'].entries()) {
        runback('play', '--vs', opponent, '--html', 'page.html', ...game);
        assert.doesNotMatch(readFileSync(path.join(folder, 'page.html'), 'utf8'), /unused\.persona|a\.rbk"/);
        const page = await open('page.html');
        await tester.begin(page);
        await tester.press(page, 'Enter', 'Enter');
        await tester.fight(page, 1);
        await tester.save(page, folder, `${index}.zip`);
        const {sides, settings} = tester.verified(runback, `${index}.zip`).only;
        assert.deepEqual([sides[1].agent, settings['p1.fighter'], settings.stage], [opponent, 'mine', './my.stage']);
    }
});

browserTest('what can’t go in a page is refused, and nothing is written', ({folder}) => {
    writeFileSync(path.join(folder, 'fight.rbk'), 'precious');
    const refusals = [
        [['--vs', 'exec:python3 ai.py'], /can't start a program/],
        [['--blind', 'adaptive', 'plugin:ai.so'], /shared library/],
        [['--game', 'brawl'], /only hold the duel/],
        [['--vs', 'ghost:fight.rbk'], /runback ghost/],
        [['--vs', 'adaptive:predictor=mix,prior=a.csv'], /memory=FILE/],
        [['--vs', 'adaptive:memory=absent.memory'], /absent\.memory/],
        [['--vs', 'frequent:order=9'], /order/],
        [['--set', 'stage=nowhere'], /nowhere/],
        [['--tag', 'participant=1'], /id of their own/],
        [['-o', 'a.rbk'], /no --output/],
    ];
    for (const [words, reason] of refusals) {
        const {status, stderr} = spawnSync(program, ['play', '--html', 'page.html', ...words], {cwd: folder});
        assert.match(String(stderr), reason);
        assert.equal(status, 2);
        assert(!existsSync(path.join(folder, 'page.html')));
    }
    assert.equal(spawnSync(program, ['play', '--html', 'fight.rbk'], {cwd: folder}).status, 2);
    assert.equal(readFileSync(path.join(folder, 'fight.rbk'), 'utf8'), 'precious');
});
