// Reports keys by their place on the keyboard, while the element has the focus.
'use strict';
/* exported Keys */

class Keys {
    /**
     * @param {HTMLElement} element
     * @param {ViewModule} module
     * @param {AbortSignal} signal
     */
    constructor(element, module, signal) {
        this.module = module;
        /** @type {Set<number>} */
        this.held = new Set();
        element.addEventListener('keydown', event => this.down(event), {signal});
        element.addEventListener('keyup', event => this.release(this.keyOf(event.code)), {signal});
    }

    /** @param {string} code as KeyboardEvent has it. One that is left to the browser gives 0. */
    keyOf(code) {
        const {exports, memory} = this.module, text = memory.newText(code);
        const key = exports.web_key_of_code(text);
        memory.free(text);
        return key;
    }

    /** @param {KeyboardEvent} event */
    down(event) {
        const key = this.keyOf(event.code);
        const leavesElement = event.code === 'Tab' && event.shiftKey;
        if (event.metaKey)
            this.releaseAll(); // macOS reports no key's release while Command is held
        if (!key || leavesElement || event.ctrlKey || event.altKey || event.metaKey)
            return;

        let label = event.code;
        if (/^[a-z]$/i.test(event.key))
            label = `Key${event.key.toUpperCase()}`;
        else if (/^\d$/.test(event.key))
            label = `Digit${event.key}`;
        event.preventDefault();
        this.held.add(key);
        this.module.exports.web_key(key, this.keyOf(label), true, event.repeat, event.shiftKey);
    }

    /** @param {number} key */
    release(key) {
        if (this.held.delete(key))
            this.module.exports.web_key(key, key, false, false, false);
    }

    releaseAll() {
        this.held.forEach(key => this.release(key));
    }

    /** @param {string} code */
    press(code) {
        const key = this.keyOf(code);
        for (const down of [true, false])
            this.module.exports.web_key(key, key, down, false, false);
    }
}
