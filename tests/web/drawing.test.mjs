// The back end's picture, its clock, and what it says when it can't go on.
/* global view */
import assert from 'node:assert/strict';
import {readFileSync, truncateSync} from 'node:fs';
import path from 'node:path';
import {drawnText, mount, openBarePage, recordFight} from './bare_view.mjs';
import {advance, browserTest} from './support.mjs';

const AT_FRAME_700 = {path: 'fight.rbk', frame1: 700, frame2: 700};

/** The share of 8 by 8 blocks whose mean colours clearly differ. Blocks hide how edges and letters are smoothed. */
function shareThatDiffers(page, ...pictures) {
    return page.evaluate(async pictures => {
        const [first, second] = await Promise.all(pictures.map(async base64 => {
            const image = Object.assign(new Image(), {src: `data:image/png;base64,${base64}`});
            await image.decode();
            const pen = new OffscreenCanvas(1280, 720).getContext('2d');
            pen.drawImage(image, 0, 0);
            const means = new Float32Array(160 * 90 * 4);
            pen.getImageData(0, 0, 1280, 720).data.forEach((value, at) => {
                const x = (at >> 2) % 1280, y = Math.floor(at / 4 / 1280);
                means[((y >> 3) * 160 + (x >> 3)) * 4 + at % 4] += value / 64;
            });
            return means;
        }));
        const blocks = [...first.keys()].filter(at => Math.abs(first[at] - second[at]) > 32).map(at => at >> 2);
        return new Set(blocks).size / (160 * 90);
    }, pictures);
}

const alertOf = page => page.$eval('#stage [role=alert]', element => element.textContent);

browserTest('a frame looks as it does in the window, also after WebGL is lost and given back', async tools => {
    const page = await openBarePage(tools);
    await mount(page, 'watch', AT_FRAME_700, recordFight(tools));
    const [same, later] = ['700', '760'].map(frame => {
        tools.runback('watch', 'fight.rbk', '--frame', frame, '--png', 'window.png');
        return readFileSync(path.join(tools.folder, 'window.png'), 'base64');
    });
    await advance(page);
    const shown = await page.screenshot({encoding: 'base64'});
    const [near, far] = [await shareThatDiffers(page, shown, same), await shareThatDiffers(page, shown, later)];
    tools.t.diagnostic(`blocks that differ: ${near} from the same frame, ${far} from a second later`);
    assert(near < 0.02 && far > 0.04);

    await page.evaluate(() => new Promise(restored => {
        const {canvas, painter} = view.surface, extension = painter.gl.getExtension('WEBGL_lose_context');
        canvas.addEventListener('webglcontextlost', () => setTimeout(() => extension.restoreContext()));
        canvas.addEventListener('webglcontextrestored', () => restored());
        extension.loseContext();
    }));
    await advance(page);
    assert.equal(await shareThatDiffers(page, shown, await page.screenshot({encoding: 'base64'})), 0);
});

browserTest('the canvas fits the window, with a pixel for each of the screen\'s', async tools => {
    const page = await openBarePage(tools);
    await mount(page, 'play', {opponent: 'idle'});
    for (const [width, height, deviceScaleFactor, expected] of [
        [320, 600, 3, [320, 180, 960, 540]],
        [1600, 360, 1, [640, 360, 640, 360]],
        [640, 400, 1.5, [640, 360, 960, 540]],
    ]) {
        await page.setViewport({width, height, deviceScaleFactor});
        await advance(page);
        const sizes = await page.$eval('canvas', it => [it.clientWidth, it.clientHeight, it.width, it.height]);
        assert.deepEqual(sizes, expected);
    }
});

browserTest('pixels are the right way up, with sharp edges', async tools => {
    const page = await openBarePage(tools);
    await mount(page, 'play', {opponent: 'idle'});
    await advance(page);
    const corners = await page.evaluate(() => {
        const {painter} = view.surface, {gl} = painter, read = new Uint8Array(16);
        const colours = new Uint8Array([255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 255]);
        painter.pixels(colours, 2, 2, {x: 0, y: 0, width: 200, height: 200});
        gl.readPixels(99, 720 - 101, 2, 2, gl.RGBA, gl.UNSIGNED_BYTE, read); // where the four meet, bottom row first
        return [...read];
    });
    assert.deepEqual(corners, [0, 0, 255, 255, 9, 9, 9, 255, 255, 0, 0, 255, 0, 255, 0, 255]);
});

browserTest('at 60 Hz each refresh plays one frame, though the browser rounds its times', async tools => {
    const page = await openBarePage(tools, {realClock: true});
    await page.evaluate(() => window.requestAnimationFrame = callback => window.refresh = callback);
    await mount(page, 'watch', {path: 'fight.rbk'}, recordFight(tools));
    const frames = await page.evaluate(() => {
        view.draw = () => {};
        return Array.from({length: 300}, (_, i) => {
            window.refresh(Math.round(5000 + i * 1000 / 60));
            return JSON.parse(view.memory.text(view.exports.watch_state())).frame;
        });
    });
    assert.deepEqual(frames, [...frames.keys()]);
});

browserTest('a view that can\'t start or go on says why, as text', async tools => {
    const page = await openBarePage(tools);
    const clear = () => page.$eval('#stage', stage => stage.replaceChildren());
    assert.match(await mount(page, 'watch', {path: '<b>lost</b>.rbk'}), /cannot open/);
    assert.match(await alertOf(page), /^Runback has stopped: <b>lost<\/b>\.rbk: cannot open it/);

    await clear();
    await mount(page, 'play', {opponent: 'idle'});
    assert.match(await drawnText(page), /Controls/);
    await page.evaluate(() => view.exports = {web_update: () => view.memory.calls().web_play_open(-1)}); // it traps
    await advance(page, 2);
    assert.match(await alertOf(page), /^Runback has stopped: .*out of bounds/);

    await clear();
    await page.$eval('#runback-module', module => module.textContent = module.textContent.slice(0, 4000));
    await mount(page, 'play', {});
    assert.match(await alertOf(page), /this page is damaged/);

    await clear();
    await page.evaluate(() => HTMLCanvasElement.prototype.getContext = () => null);
    await mount(page, 'play', {});
    assert.match(await alertOf(page), /no WebGL/);
});

browserTest('a page that was cut short says so', async ({open, runback, folder}) => {
    const text = async () => (await open('page.html')).evaluate(() => document.body.innerText);
    runback('play', '--html', 'page.html');
    assert.doesNotMatch(await text(), /Loading/);
    truncateSync(path.join(folder, 'page.html'), 100_000);
    assert.match(await text(), /only part of the file arrived/);
});
