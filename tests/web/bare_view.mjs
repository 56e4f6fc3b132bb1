// Mounts a view with no page round it, to test the back end alone.
/* global MemoryFiles, TextPainter, mountView */
import {readFileSync} from 'node:fs';
import path from 'node:path';
import {advance} from './support.mjs';

/** An empty page that has the module and the scripts. */
export async function openBarePage({open, runback}, options) {
    runback('play', '--html', 'bare.html', '--force');
    const page = await open('bare.html', options);
    await page.evaluate(() => {
        document.head.append(...document.querySelectorAll('script, style'));
        document.body.innerHTML = '<div id="stage" style="position:fixed;inset:0"></div><button>Elsewhere</button>';
        const draw = TextPainter.prototype.draw;
        window.drawn = [];
        TextPainter.prototype.draw = function (text, ...rest) {
            window.drawn.push(text);
            draw.call(this, text, ...rest);
        };
    });
    return page;
}

/** The view becomes `window.view`. Gives the reason if it can't start. */
export function mount(page, kind, config, files = []) {
    return page.evaluate(async (kind, config, contents) => {
        const files = new MemoryFiles();
        contents.forEach(([name, bytes]) => files.write(name, new Uint8Array(bytes)));
        try {
            window.view = await mountView(document.getElementById('stage'), {kind, config, files});
        } catch (error) {
            return error.message;
        }
    }, kind, config, files);
}

/** Records fight.rbk, and gives it as `mount` takes files. */
export function recordFight({runback, folder}) {
    runback('record', '--p1', 'persona:rushdown', '--p2', 'adaptive', '--max-frames', '1500', '-o', 'fight.rbk');
    return [['fight.rbk', [...readFileSync(path.join(folder, 'fight.rbk'))]]];
}

/** Draws the next frame, and gives the text in it. */
export async function drawnText(page) {
    await page.evaluate(() => window.drawn = []);
    await advance(page);
    return page.evaluate(() => window.drawn.join('\n'));
}
