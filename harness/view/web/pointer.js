// Reports the mouse. A finger counts as its left button, and a pinch as its wheel.
'use strict';
/* exported listenToPointer */

const WHEEL_PIXELS_A_NOTCH = 100, PINCH_RATIO_A_NOTCH = 1.15;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ViewModule} module
 * @param {AbortSignal} signal
 */
function listenToPointer(canvas, {exports}, signal) {
    /** @type {Map<number, {x: number, y: number}>} */
    const held = new Map();
    let notchesOwed = 0;

    /** @param {MouseEvent} event */
    function placeOf(event) {
        const box = canvas.getBoundingClientRect();
        return {
            x: (event.clientX - box.left) * CANVAS_WIDTH / box.width,
            y: (event.clientY - box.top) * CANVAS_HEIGHT / box.height,
        };
    }

    /** @param {number} notches a touchpad gives small parts of one */
    function turnWheel(notches) {
        notchesOwed += notches;
        const whole = Math.trunc(notchesOwed);
        notchesOwed -= whole;
        if (whole !== 0)
            exports.web_mouse_wheel(whole);
    }

    /** @param {PointerEvent} event */
    function press(event) {
        const at = placeOf(event);
        held.set(event.pointerId, at);
        canvas.setPointerCapture(event.pointerId);
        canvas.focus({preventScroll: true});
        exports.web_mouse_button(at.x, at.y, held.size === 1, event.button === 0);
    }

    /** @param {PointerEvent} event */
    function move(event) {
        const at = placeOf(event), before = held.get(event.pointerId) ?? at, down = held.has(event.pointerId);
        const [, other] = [...held].find(([id]) => id !== event.pointerId) ?? [];
        if (down)
            held.set(event.pointerId, at);
        if (!other) {
            exports.web_mouse_motion(at.x, at.y, at.x - before.x, at.y - before.y, down, event.buttons & 1);
            return;
        }

        const [gap, gapBefore] = [at, before].map(({x, y}) => Math.max(Math.hypot(x - other.x, y - other.y), 1));
        exports.web_mouse_motion((at.x + other.x) / 2, (at.y + other.y) / 2, 0, 0, false, false);
        turnWheel(Math.log(gap / gapBefore) / Math.log(PINCH_RATIO_A_NOTCH));
    }

    /** @param {PointerEvent} event */
    function release(event) {
        const at = held.get(event.pointerId);
        held.delete(event.pointerId);
        if (at)
            exports.web_mouse_button(at.x, at.y, false, event.button === 0);
    }

    /** @param {WheelEvent} event */
    function scroll(event) {
        if (document.activeElement !== canvas || event.ctrlKey)
            return; // the reader is scrolling or zooming the page
        event.preventDefault();
        turnWheel(-event.deltaY / WHEEL_PIXELS_A_NOTCH);
    }

    canvas.addEventListener('pointerdown', press, {signal});
    canvas.addEventListener('pointermove', move, {signal});
    canvas.addEventListener('pointerup', release, {signal});
    canvas.addEventListener('pointercancel', release, {signal});
    canvas.addEventListener('wheel', scroll, {signal, passive: false});
    canvas.addEventListener('contextmenu', event => event.preventDefault(), {signal});
}
