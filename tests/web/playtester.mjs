// Plays the page as a playtester does: with keys and clicks.
import assert from 'node:assert/strict';
import {readdirSync, renameSync, statSync} from 'node:fs';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {advance, started} from './support.mjs';

export async function press(page, ...keys) {
    for (const key of keys) {
        await page.keyboard.press(key);
        await advance(page, 1, {draw: false});
    }
}

export async function begin(page, name = '') {
    await page.type('#name', name);
    await page.keyboard.press('Enter');
    await started(page);
}

export async function resume(page) {
    await page.click('#continue');
    await started(page);
}

/** From the title screen to the first frame of a blind playtest's recorded warm-up. */
export function enterPlaytest(page) {
    return press(page, 'Enter', 'Enter', 'Enter', 'Enter');
}

/** Walks in and attacks, for three seconds each time. */
export async function fight(page, times) {
    for (let i = 0; i < times; i++) {
        await page.keyboard.down('d');
        await advance(page, 120, {draw: false});
        await page.keyboard.up('d');
        await page.keyboard.press(i % 2 ? 'j' : 'k');
        await advance(page, 60, {draw: false});
    }
}

/** Fights, and takes the first choice of each menu, until `isDone`. That answers "the first opponent". */
export async function playUntil(page, isDone) {
    for (let turn = 0; !await isDone(); turn++) {
        if (turn === 200)
            throw new Error('the playtest never got there');
        await press(page, 'ArrowDown', 'Enter');
        await fight(page, 1);
        await advance(page, 900, {draw: false});
    }
}

export function matchesPlayed(page) {
    return page.$eval('main', main => Number(main.dataset.matches));
}

export function playToEnd(page) {
    return playUntil(page, () => page.$('#end-screen'));
}

export function textOf(page) {
    return page.$eval('main', main => main.innerText);
}

export function waitForStatus(page, start) {
    const isShown = text => document.getElementById('status')?.textContent.startsWith(text);
    return page.waitForFunction(isShown, {polling: 20}, start);
}

/** Clicks the save button, and gives the download this name. */
export async function save(page, folder, name) {
    await page.click('#save');
    for (let tries = 0; tries < 1000; tries++) {
        const names = readdirSync(folder), saved = names.find(each => /^fights-[0-9a-f]{8}\.zip$/.test(each));
        const isUnderWay = names.some(each => /\.(part|crdownload)$/.test(each));
        if (saved && !isUnderWay && statSync(path.join(folder, saved)).size > 0)
            return renameSync(path.join(folder, saved), path.join(folder, name));
        await sleep(20);
    }
    throw new Error('the page saved nothing');
}

/** Verifies the recordings natively, and gives what `info` says of each, by its part of the playtest or as `only`. */
export function verified(runback, place) {
    assert.doesNotMatch(runback('verify', place), /recovered|incomplete/);
    const {files} = JSON.parse(runback('verify', place, '--json'));
    const recordings = files.map(file => ({path: file.path, ...JSON.parse(runback('info', file.path, '--json'))}));
    const parts = Object.fromEntries(recordings.map(each => [each.tags.playtest ?? 'only', each]));
    assert.equal(Object.keys(parts).length, recordings.length, 'no session is there twice');
    return parts;
}

export function comparedAis(runback, place) {
    return JSON.parse(runback('compare', '--recorded', place, '--json')).players.map(row => row.ai).sort();
}
