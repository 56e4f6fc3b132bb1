// Runs `play` or `watch` inside an element: loads the module, connects the devices to it, and keeps its loop.
'use strict';
/* exported mountView */

/**
 * @typedef {{exports: ModuleExports, memory: ModuleMemory}} ViewModule
 *
 * @typedef {object} ViewOptions
 * @property {'play' | 'watch'} kind
 * @property {Record<string, unknown>} config an array repeats its key; what is false or null is left out
 * @property {MemoryFiles} files
 * @property {(view: View) => void} [onFrame] after each update
 * @property {() => void} [onClose] once it has ended or was closed, and its recordings are complete
 * @property {(error: Error) => void} [onError] in place of that, if it fails after it has started
 */

/** @param {ViewOptions['config']} config as web_open takes it */
function configBytes(config) {
    const lines = Object.entries(config).flatMap(([key, values]) =>
        [values].flat().filter(value => (value ?? false) !== false)
            .map(value => `${key}=${String(value).replaceAll('\0', '\ufffd')}\0`));
    return new TextEncoder().encode(`${lines.join('')}\0`);
}

/**
 * @param {HTMLElement} frame
 * @param {unknown} failure
 */
function showFailure(frame, failure) {
    let error = failure instanceof Error ? failure : new Error(String(failure));
    if (globalThis.WebAssembly && error instanceof WebAssembly.CompileError)
        error = new Error(`this browser is too old for the page (${error.message})`);
    const message = document.createElement('p');
    message.setAttribute('role', 'alert');
    message.textContent = `Runback has stopped: ${error.message}.`;
    frame.replaceChildren(message);
    return error;
}

class View {
    /**
     * @param {ViewOptions} options
     * @param {ViewModule} module
     * @param {Surface} surface
     * @param {Speaker} speaker
     * @param {AbortController} ending
     */
    constructor(options, module, surface, speaker, ending) {
        this.options = options;
        this.files = options.files;
        this.exports = module.exports;
        this.memory = module.memory;
        this.surface = surface;
        this.speaker = speaker;
        this.ending = ending;
        this.keys = new Keys(surface.canvas, module, ending.signal);
        this.gamepads = new Gamepads(module);
    }

    start() {
        const {canvas} = this.surface, {signal} = this.ending;
        const config = this.memory.newBytes(configBytes(this.options.config));
        this.check(this.exports[`web_${this.options.kind}_open`](config));

        listenToPointer(canvas, this, signal);
        for (const kind of ['keydown', 'pointerup'])
            addEventListener(kind, () => this.speaker.wake(), {signal});
        for (const kind of ['blur', 'webglcontextlost'])
            canvas.addEventListener(kind, () => this.loseFocus(), {signal});
        document.addEventListener('visibilitychange', () => this.loseFocus(), {signal});
        // The browser keeps the Escape that leaves full screen, which the player meant as a pause.
        document.addEventListener('fullscreenchange', () => document.fullscreenElement || this.loseFocus(), {signal});
        if (navigator.userActivation?.hasBeenActive)
            this.speaker.wake();
        this.surface.fit();
        this.focus();

        const clock = chosenClock();
        clock({update: now => this.guard(() => this.update(now)), draw: () => this.guard(() => this.draw())}, signal);
    }

    /** @param {number} status an rbk_status */
    check(status) {
        if (status !== 0)
            throw new Error(this.memory.text(this.exports.web_error()));
    }

    /** @param {() => void} work a failure in it ends the view, with a message in its place */
    guard(work) {
        if (this.ending.signal.aborted)
            return;
        try {
            work();
        } catch (failure) {
            // After a crash the module's memory can't be trusted to complete a recording.
            const canClose = !this.ending.signal.aborted && !(failure instanceof WebAssembly.RuntimeError);
            this.ending.abort();
            const error = showFailure(this.surface.frame, failure);
            if (canClose)
                this.exports.web_close();
            this.options.onError?.(error);
        }
    }

    /** @param {number} now milliseconds */
    update(now) {
        this.gamepads.poll(document.hasFocus() && document.activeElement === this.surface.canvas);
        this.check(this.exports.web_update(now));
        this.options.onFrame?.(this);
        if (this.exports.web_has_ended())
            this.close();
    }

    draw() {
        if (this.surface.painter.gl.isContextLost())
            return;
        this.surface.fit();
        this.exports.web_draw();
    }

    loseFocus() {
        this.keys.releaseAll();
        this.exports.web_focus_lost();
    }

    focus() {
        this.surface.canvas.focus({preventScroll: true});
    }

    /** @param {string} code a key, as KeyboardEvent has it */
    press(code) {
        this.keys.press(code);
    }

    toggleFullScreen() {
        this.surface.toggleFullScreen();
        this.focus();
    }

    /** Completes the recordings, and leaves the element as it was. */
    close() {
        this.guard(() => {
            this.ending.abort();
            this.check(this.exports.web_close());
            this.surface.frame.remove();
            this.options.onClose?.();
        });
    }
}

/**
 * The view takes the element's width, or fits inside it if it has a height. If it can't start, it says why there, and
 * the promise is rejected.
 * @param {HTMLElement} element
 * @param {ViewOptions} options
 */
async function mountView(element, options) {
    const frame = element.appendChild(document.createElement('div'));
    frame.className = `runback-view runback-view-${options.kind}`;
    const ending = new AbortController(), speaker = new Speaker();
    try {
        if (!globalThis.WebAssembly)
            throw new Error('this browser has WebAssembly turned off');
        const surface = new Surface(frame, ending.signal);
        ending.signal.addEventListener('abort', () => {
            speaker.close();
            surface.painter.close();
            if (document.fullscreenElement === frame)
                surface.toggleFullScreen();
        });
        const module = await loadModule(pageModule(), options.files, memory => ({
            ...surface.imports(memory),
            ...speaker.imports(memory),
        }));
        const view = new View(options, module, surface, speaker, ending);
        view.start();
        return view;
    } catch (failure) {
        ending.abort();
        throw showFailure(frame, failure);
    }
}
