// `watch --html`, and the same viewer inside reports.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {copyFileSync, readFileSync, rmSync} from 'node:fs';
import path from 'node:path';
import {advance, browserTest, started} from './support.mjs';

const textOf = (page, selector) => page.$eval(selector, element => element.textContent);
const position = page => textOf(page, '.viewer-position');
const buttons = page => page.$$eval('.viewer button:not([hidden])', all => all.map(each => each.textContent));

/** Clicks or taps a button, and lets one frame pass. */
async function use(page, text, how = 'click') {
    const button = await page.$(`::-p-xpath(//button[.="${text}" and not(@hidden)])`);
    assert(button, `there is no button '${text}'`);
    await button[how]();
    await advance(page, 1, {draw: false});
}

/** Opens a page, and lists every request that it makes, even for a file beside it. */
async function openCounting(open, file, options) {
    const page = await open(file, options), requests = [];
    page.on('request', request => {
        if (!request.url().startsWith('data:') && request.url() !== page.url())
            requests.push(request.url());
    });
    await page.reload();
    return {page, requests};
}

browserTest('a page plays, steps, seeks and changes speed by touch alone', async ({open, runback, folder}) => {
    const name = '<!--<script>"é.rbk';
    runback('record', '--p1', 'random', '--p2', 'adaptive', '--max-frames', '900', '-o', name);
    runback('watch', name, '--frame', '300', '--html', 'fight.html');
    rmSync(path.join(folder, name));
    const {page, requests} = await openCounting(open, 'fight.html', {width: 390, height: 800, hasTouch: true});
    await started(page);
    await advance(page, 10);
    assert.equal(await page.title(), `Runback: ${name}`);
    assert.equal(await position(page), 'Frame 300, 1×');
    assert.match(await textOf(page, '.viewer-thoughts'), /Side 2, adaptive, thinks:\n.*Range/s);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);

    await use(page, 'Frame ›', 'tap');
    assert.equal(await position(page), 'Frame 301, 1×');
    await use(page, '‹ Frame', 'tap');
    await use(page, 'Faster', 'tap');
    await use(page, 'Play', 'tap');
    await advance(page, 9, {draw: false});
    await use(page, 'Pause', 'tap');
    await advance(page, 9, {draw: false});
    assert.equal(await position(page), 'Frame 320, 2×');

    const slider = await (await page.$('.viewer-slider')).boundingBox();
    await page.touchscreen.tap(slider.x + slider.width - 1, slider.y + slider.height / 2);
    await advance(page, 1, {draw: false});
    assert.equal(await position(page), 'Frame 900, 2×');
    await use(page, 'Play', 'tap');
    assert.equal(await position(page), 'Frame 2, 2×');

    await use(page, 'Close', 'tap');
    await use(page, '▶ Watch again', 'tap');
    await page.waitForSelector('.viewer-position');
    assert.equal(await position(page), 'Frame 300, 1×');
    assert.deepEqual(requests, []);
});

browserTest('a page shows a brawl from a zip, and any other game as its fields', async ({open, runback, folder}) => {
    runback('record', '--game', 'brawl', '--p1', 'random', '--p2', 'adaptive', '--max-frames', '60', '-o', 'b.rbk');
    execFileSync('python3', ['-m', 'zipfile', '-c', 'b.zip', 'b.rbk'], {cwd: folder});
    runback('watch', 'b.zip', '--seat', '2', '--frame', '50', '--html', 'brawl.html');
    const brawl = await open('brawl.html');
    await started(brawl);
    await advance(brawl);
    await use(brawl, 'Whole field');
    assert(!(await buttons(brawl)).includes('Whole field'));

    execFileSync('cc', ['-shared', '-fPIC', '-Iharness/include', 'docs/examples/rps/rps.c', '-o', `${folder}/rps.so`]);
    runback('record', '--game', './rps.so', '--p1', 'random', '--p2', 'adaptive', '-o', 'rps.rbk');
    const why = /No picture: a page can draw only the built-in games/;
    assert.match(runback('watch', 'rps.rbk', '--html', 'rps.html'), why);
    const rps = await open('rps.html', {
        before: () => {
            const {fillText} = CanvasRenderingContext2D.prototype;
            globalThis.written = [];
            CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
                globalThis.written.push(text);
                fillText.call(this, text, ...rest);
            };
        },
    });
    await started(rps);
    await advance(rps, 3);
    const written = await rps.evaluate(() => globalThis.written.join(' '));
    assert.match(written, why);
    assert.match(written, /wins/);
});

browserTest("a gate's evidence plays from its reason with one click", async ({open, runback, folder}) => {
    const gate = 'gate --ai random --baseline adaptive --vs persona:jumper --set round_seconds=20 --max-seeds 32';
    assert.throws(() => runback(...gate.split(' '), '--out', 'out'), {status: 1});
    const {reasons} = JSON.parse(readFileSync(path.join(folder, 'out/results.json')));
    copyFileSync(path.join(folder, 'out/index.html'), path.join(folder, 'sent.html'));
    rmSync(path.join(folder, 'out'), {recursive: true});
    assert.equal(readFileSync(path.join(folder, 'sent.html'), 'utf8').split('id="runback-module"').length, 2);

    const {page, requests} = await openCounting(open, 'sent.html');
    assert.equal(await page.evaluate(() => globalThis.runbackTest.isRunning()), false);
    const shown = reasons.map(reason => reason.evidence).filter(Boolean);
    const figures = await page.$$('figure.fight.under');
    assert(shown.length >= 2);
    assert.equal(figures.length, shown.length);
    for (const [i, {frame}] of shown.entries()) {
        await (await figures[i].$('button')).click();
        await figures[i].waitForSelector('.viewer-position');
        assert.equal((await page.$$('canvas')).length, 1);
        await advance(page, 1, {draw: false});
        const first = await page.$eval('.viewer-slider', slider => Number(slider.min));
        assert.equal(await position(page), `Frame ${Math.max(frame - 90, first) + 1}, 1×`);
        await advance(page, 200, {draw: false});
        assert.equal(await position(page), `Frame ${frame}, 1×`);
    }
    assert.match(await textOf(page, '.viewer-thoughts'), /B\. Side \d, adaptive, thinks:/);

    await use(page, 'Close');
    await page.click('figure.fight:not(.under) button');
    await page.waitForSelector('.viewer-position');
    await advance(page, 30);
    assert.equal(await position(page), 'Frame 30, 1×');
    assert.deepEqual(requests, []);
});

browserTest("the demo's page shows a fight", async ({open, runback}) => {
    runback('demo', '--out', 'demo', '--set', 'round_seconds=5');
    const page = await open('demo/index.html');
    await page.click('figure.fight button');
    await page.waitForSelector('.viewer-position');
    await advance(page, 120);
    assert.equal(await position(page), 'Frame 120, 1×');
    assert.match(await textOf(page, '.viewer-thoughts'), /adaptive, thinks:/);
});
