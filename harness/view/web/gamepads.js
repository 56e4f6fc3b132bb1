// Gives each side a controller, and reports what has changed on them.
'use strict';
/* exported Gamepads */

const STICK_PRESSED = 0.49; // as in the window

/** @typedef {{index: number, buttons: boolean[], leans: number[]}} PadState */

/** There are none over plain HTTP in some browsers, nor in a frame that isn't allowed them. */
function connectedPads() {
    try {
        return navigator.getGamepads().filter(pad => pad !== null).filter(pad => pad.connected);
    } catch {
        return [];
    }
}

class Gamepads {
    /** @param {ViewModule} module */
    constructor({exports}) {
        this.exports = exports;
        /** @type {(PadState | undefined)[]} */
        this.sides = [undefined, undefined];
    }

    /** @param {boolean} hasFocus without it, nothing counts as held */
    poll(hasFocus) {
        const pads = connectedPads();
        for (const side of this.sides.keys()) {
            const state = this.sides[side], pad = pads.find(({index}) => index === state?.index);
            const spare = pads.find(({index}) => this.sides.every(taken => taken?.index !== index));
            if (state && pad) {
                this.report(side, state, hasFocus ? pad : undefined);
            } else if (state) {
                this.sides[side] = undefined;
                this.exports.web_pad(side, false);
            } else if (spare) {
                // A browser reveals a controller when a button is pressed. That press chooses nothing.
                const buttons = spare.buttons.map(button => button.pressed);
                this.sides[side] = {index: spare.index, buttons, leans: [0, 0]};
                this.exports.web_pad(side, true);
            }
        }
    }

    /**
     * @param {number} side
     * @param {PadState} state
     * @param {Gamepad | undefined} pad
     */
    report(side, state, pad) {
        state.buttons = state.buttons.map((wasDown, button) => {
            const down = pad?.buttons[button]?.pressed ?? false;
            if (down !== wasDown)
                this.exports.web_pad_button(side, button, down);
            return down;
        });
        state.leans = state.leans.map((before, axis) => {
            const position = pad?.axes[axis] ?? 0;
            const lean = Math.abs(position) > STICK_PRESSED ? Math.sign(position) : 0;
            if (lean !== before)
                this.exports.web_stick(side, axis === 1, lean);
            return lean;
        });
    }
}
