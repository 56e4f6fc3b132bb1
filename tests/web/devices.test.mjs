// The back end's keyboard, controllers, pointer, sound and full screen.
/* global view */
import assert from 'node:assert/strict';
import {writeFileSync} from 'node:fs';
import path from 'node:path';
import {drawnText, mount, openBarePage, recordFight} from './bare_view.mjs';
import {advance, browserTest} from './support.mjs';

const wait = (page, frames) => advance(page, frames, {draw: false});

async function press(page, ...keys) {
    for (const key of keys) {
        await page.keyboard.press(key);
        await wait(page, 1);
    }
}

async function openPlay(tools, options) {
    const page = await openBarePage(tools, options);
    assert.equal(await mount(page, 'play', {opponent: 'idle'}), undefined);
    return page;
}

async function startFight(page) {
    await press(page, 'Enter', 'Enter');
    await wait(page, 200);
}

/** Closes the view, and gives the first side's inputs as the native program reads them, without repeats. */
async function recordedInputs(page, {runback, folder}) {
    const bytes = await page.evaluate(() => {
        view.close();
        return [...view.files.read([...view.files.paths()].find(name => name.endsWith('.rbk')))];
    });
    writeFileSync(path.join(folder, 'played.rbk'), new Uint8Array(bytes));
    runback('verify', 'played.rbk');
    const rows = runback('export', 'played.rbk', '--frames').trim().split('\n').slice(1);
    const inputs = rows.map(row => row.split(',')[1]);
    return inputs.filter((input, at) => input !== inputs[at - 1]);
}

browserTest('keys count by their place, can be remapped, and are let go when the focus is', async tools => {
    const page = await openPlay(tools);
    await press(page, 'ArrowDown', 'ArrowDown', 'Enter', 'Enter', 'Semicolon'); // the first control walks left
    assert.match(await drawnText(page), /^;$/m);
    await press(page, 'Escape');
    await startFight(page);

    await press(page, 'Semicolon');
    await wait(page, 60);
    await page.$eval('canvas', canvas => ['keydown', 'keyup'].forEach(kind =>
        canvas.dispatchEvent(new KeyboardEvent(kind, {code: 'KeyJ', key: 'h'})))); // as on a Dvorak keyboard
    await wait(page, 60);
    await page.keyboard.down('KeyD');
    await wait(page, 5);
    assert.doesNotMatch(await drawnText(page), /Paused/);
    await page.focus('button');
    await page.keyboard.up('KeyD');
    await press(page, 'Escape');
    assert.match(await drawnText(page), /Paused/);

    await page.mouse.click(20, 300);
    await press(page, 'Enter');
    await wait(page, 30);
    assert.deepEqual(await recordedInputs(page, tools), ['', 'back', '', 'punch', '', 'forward', '']);
});

browserTest('a controller works the menus and the fighter, and pauses the fight when it is pulled out', async tools => {
    const page = await openPlay(tools, {before: () => {
        const buttons = Array.from({length: 17}, () => ({pressed: false}));
        window.pad = {index: 1, connected: true, buttons, axes: [0, 0, 0, 0]};
        navigator.getGamepads = () => [null, window.pad];
    }});
    async function tap(button) {
        for (const pressed of [true, false]) {
            await page.evaluate((button, pressed) => window.pad.buttons[button].pressed = pressed, button, pressed);
            await wait(page, pressed ? 1 : 120);
        }
    }
    const A = 0, X = 2, LEFT_SHOULDER = 4, RIGHT_TRIGGER = 7;
    for (const button of [A, A, X, LEFT_SHOULDER, RIGHT_TRIGGER])
        await tap(button);
    for (const lean of [0.3, -0.9]) {
        await page.evaluate(lean => window.pad.axes[0] = lean, lean);
        await wait(page, 5);
    }
    await page.evaluate(() => window.pad = null);
    assert.match(await drawnText(page), /Paused/);
    assert.deepEqual(await recordedInputs(page, tools), ['', 'punch', '', 'left', '', 'heavy', '', 'back']);
});

browserTest('the mouse and a finger seek on the timeline of a scaled canvas', async tools => {
    const page = await openBarePage(tools, {width: 640, height: 560, hasTouch: true});
    await mount(page, 'watch', {path: 'fight.rbk', frame1: 0, frame2: 0}, recordFight(tools));
    const timeline = 100 + 650 / 2;
    await page.mouse.move(20, timeline);
    await page.mouse.down();
    await page.mouse.move(320, 20); // out of the canvas
    await page.mouse.up();
    assert.match(await drawnText(page), /Frame 750 of 1500/);
    await page.touchscreen.tap(166, timeline);
    assert.match(await drawnText(page), /Frame 375 of 1500/);
});

browserTest('a menu ticks, and F11 goes to full screen and back', async tools => {
    // A test machine has no sound device to run.
    const page = await openPlay(tools, {before: () => {
        window.sounded = [];
        Object.defineProperty(AudioContext.prototype, 'state', {value: 'running'});
        AudioBufferSourceNode.prototype.start = function () {
            window.sounded.push([this.buffer.length, Math.max(...this.buffer.getChannelData(0)).toFixed(2)]);
        };
    }});
    await press(page, 'ArrowDown');
    assert.deepEqual(await page.evaluate(() => window.sounded), [[1764, '0.12']]); // the tick of synthesis.c

    for (const wanted of [true, false]) {
        await press(page, 'F11');
        await page.waitForFunction(wanted => !!document.fullscreenElement === wanted, {polling: 20}, wanted);
    }
});
