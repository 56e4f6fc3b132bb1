// Drives a real browser, on a clock that the test supplies.
// RUNBACK names the program. RUNBACK_BROWSER is chromium, which is the default, or firefox.
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import {existsSync, mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import path from 'node:path';
import {after, test} from 'node:test';
import {pathToFileURL} from 'node:url';
import puppeteer from 'puppeteer-core';

export const program = path.resolve(process.env.RUNBACK ?? 'build/release/runback');
export const browserName = process.env.RUNBACK_BROWSER ?? 'chromium';

// Neither may call home: Chromium can resolve only loopback, and Firefox looks up no name at all.
const BROWSERS = {
    chromium: {
        commands: ['chromium', 'chromium-browser', 'google-chrome'],
        args: [
            '--disable-background-networking', '--disable-component-update', '--no-proxy-server',
            '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
            '--use-angle=swiftshader', '--enable-unsafe-swiftshader',
            ...process.getuid() === 0 ? ['--no-sandbox'] : [],
        ],
    },
    firefox: {
        commands: ['firefox-esr', 'firefox'],
        browser: 'firefox',
        extraPrefsFirefox: {'network.dns.disabled': true, 'network.proxy.type': 0, 'webgl.force-enabled': true},
    },
};

let launched;
after(async () => (await launched)?.close());

function launch() {
    assert(browserName in BROWSERS, `RUNBACK_BROWSER is '${browserName}', and must be chromium or firefox`);
    const {commands, ...options} = BROWSERS[browserName];
    const folders = process.env.PATH.split(path.delimiter);
    const executablePath = commands.flatMap(name => folders.map(folder => path.join(folder, name))).find(existsSync);
    assert(executablePath, `none of ${commands.join(', ')} is on the PATH`);
    return launched ??= puppeteer.launch({executablePath, ...options});
}

function hasWebBuild(folder) {
    const {stderr} = spawnSync(program, ['play', '--html', 'probe.html'], {cwd: folder});
    return !/built without WebAssembly/.test(stderr);
}

/** Runs in the page, before its own scripts. */
function supplyClock() {
    const FRAME = 16.6667; // milliseconds; rounded up, so that each step makes one frame due
    const loops = new Set();
    let now = 1000;
    globalThis.runbackClock = (loop, signal) => {
        loops.add(loop);
        signal.addEventListener('abort', () => loops.delete(loop));
        loop.update(now);
    };
    globalThis.runbackTest = {
        isRunning: () => loops.size > 0,
        advance(frames, draws) {
            for (let i = 0; i < frames; i++) {
                now += FRAME;
                loops.forEach(loop => loop.update(now));
            }
            if (draws)
                loops.forEach(loop => loop.draw());
        },
    };
}

/** Waits until a view has started in the page. */
export function started(page) {
    return page.waitForFunction(() => globalThis.runbackTest.isRunning(), {polling: 20});
}

/** Lets sixtieths of a second pass, and draws the last unless told not to: drawing in software is slow. */
export function advance(page, frames = 1, {draw = true} = {}) {
    return page.evaluate((...values) => globalThis.runbackTest.advance(...values), frames, draw);
}

/**
 * A test with its own folder and browser storage. It fails if a page throws, or makes a request beyond loopback.
 * `body` gets:
 * - `folder`, and `runback(...words)`, which runs there, must succeed, and gives what it printed;
 * - `open(file or URL, {width, height, deviceScaleFactor, hasTouch, before, realClock})`, which gives Puppeteer's page.
 *   `before` runs in the page before its scripts. Downloads go to the folder.
 */
export function browserTest(name, body) {
    test(name, {timeout: 180_000}, async t => {
        const [folder, probe] = [0, 1].map(() => mkdtempSync(path.join(tmpdir(), 'runback-web-')));
        t.after(() => [folder, probe].forEach(each => rmSync(each, {recursive: true})));
        if (!hasWebBuild(probe))
            return t.skip(`${program} was built without the web pages`);

        const browser = await launch();
        const context = await browser.createBrowserContext({downloadBehavior: {policy: 'allow', downloadPath: folder}});
        t.after(() => context.close());
        const faults = [];

        async function open(address, {before, realClock, ...viewport} = {}) {
            const page = await context.newPage();
            const url = /^\w+:/.test(address) ? address : pathToFileURL(path.resolve(folder, address)).href;
            page.on('pageerror', error => faults.push(error.message));
            page.on('request', request => {
                if (!/^(file:|data:|blob:|http:\/\/(127\.0\.0\.1|localhost):)/.test(request.url()))
                    faults.push(`a request for ${request.url()}`);
            });
            await page.setViewport({width: 1280, height: 720, ...viewport});
            for (const script of [!realClock && supplyClock, before].filter(Boolean))
                await page.evaluateOnNewDocument(script);
            await page.goto(url);
            return page;
        }

        const env = {...process.env, XDG_CONFIG_HOME: path.join(folder, '.config')};
        const runback = (...words) => execFileSync(program, words, {cwd: folder, env, encoding: 'utf8'});
        await body({open, runback, folder, t});
        assert.deepEqual(faults, []);
    });
}
