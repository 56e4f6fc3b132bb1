// The canvas element: its size, full screen, and the calls by which canvas.c draws on it.
'use strict';
/* exported Surface */

const WIDEST_CANVAS = 3840; // screen pixels

class Surface {
    /**
     * @param {HTMLElement} frame the canvas is fitted inside it
     * @param {AbortSignal} signal
     */
    constructor(frame, signal) {
        this.frame = frame;
        this.canvas = document.createElement('canvas');
        this.canvas.tabIndex = 0;
        this.canvas.setAttribute('role', 'application');
        this.canvas.setAttribute('aria-label', 'The fight. Shift and Tab leave it.');
        this.painter = new Painter(this.canvas);
        this.text = new TextPainter(this.painter);
        frame.append(this.canvas);

        this.canvas.addEventListener('webglcontextlost', event => event.preventDefault(), {signal}); // asks for it back
        this.canvas.addEventListener('webglcontextrestored', () => {
            this.painter = new Painter(this.canvas);
            this.text = new TextPainter(this.painter);
        }, {signal});
    }

    /** Gives the canvas one pixel for each of the screen's. */
    fit() {
        const {canvas, frame} = this, shape = CANVAS_WIDTH / CANVAS_HEIGHT;
        const room = Math.min(frame.clientWidth, (frame.clientHeight + 0.5) * shape);
        const width = Math.max(Math.floor(room * devicePixelRatio), 16), height = Math.round(width / shape);
        canvas.style.width = `${width / devicePixelRatio}px`;
        canvas.style.height = `${height / devicePixelRatio}px`;
        const drawnWidth = Math.min(width, WIDEST_CANVAS);
        if (canvas.width !== drawnWidth)
            Object.assign(canvas, {width: drawnWidth, height: Math.round(drawnWidth / shape)});
    }

    /** Where the browser refuses, as in a frame that isn't allowed it, nothing changes. */
    toggleFullScreen() {
        const change = document.fullscreenElement ? document.exitFullscreen() : this.frame.requestFullscreen?.();
        change?.catch(() => {});
    }

    /**
     * @param {ModuleMemory} memory
     * @returns {Record<string, (...values: number[]) => number | void>}
     */
    imports(memory) {
        return {
            paint_begin: () => this.painter.begin(),
            paint_clip: (x, y, width, height) => this.painter.clip({x, y, width, height}),
            paint_triangles: (at, count) => this.painter.triangles(memory.bytes(at, count * VERTEX_BYTES)),
            paint_pixels: (at, columns, rows, box) => {
                const [x, y, width, height] = new Float32Array(memory.view().buffer, box, 4);
                this.painter.pixels(memory.bytes(at, 4 * columns * rows), columns, rows, {x, y, width, height});
            },
            paint_text: (text, height, bold, shadow, colour, left, middle, width, kept) =>
                this.text.draw(memory.text(text), {height, bold: !!bold, shadow}, colour, {left, middle, width, kept}),
            measure_text: (text, height, bold) => this.text.measure(memory.text(text), {height, bold: !!bold}),
            toggle_full_screen: () => this.toggleFullScreen(),
        };
    }
}
