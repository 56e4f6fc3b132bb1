// Runs a loop in time with the display, unless a test has supplied the clock.
'use strict';
/* exported chosenClock */

/**
 * @typedef {{update: (milliseconds: number) => void, draw: () => void}} Loop
 * @typedef {(loop: Loop, signal: AbortSignal) => void} Clock runs the loop until the signal
 */

const USUAL_REFRESH = 16.6667, REFRESH_TOLERANCE = 2; // milliseconds

/**
 * Browsers round their times. At 60 Hz that would make no frame due on one refresh and two on the next, so the time
 * keeps to even steps for as long as they stay near the truth.
 * @type {Clock}
 */
function displayClock(loop, signal) {
    let time = 0;
    requestAnimationFrame(function tick(now) {
        time += USUAL_REFRESH;
        if (Math.abs(now - time) > REFRESH_TOLERANCE)
            time = now;
        loop.update(time);
        loop.draw();
        if (!signal.aborted)
            requestAnimationFrame(tick);
    });
}

function chosenClock() {
    return /** @type {{runbackClock?: Clock}} */ (globalThis).runbackClock ?? displayClock;
}
