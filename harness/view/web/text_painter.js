// Sets lines of text at the screen's own resolution, and keeps the recent ones as textures.
'use strict';
/* exported TextPainter */

/** @typedef {{height: number, bold: boolean}} Font */

// Verdana is about as wide as DejaVu Sans, for which the screens are laid out.
const FONT_FAMILIES = '"DejaVu Sans", Verdana, sans-serif';
// DejaVu Sans's line, in heights of the font: how far it reaches from its middle, and where its baseline is.
const HALF_LINE = 0.6, MIDDLE_TO_BASELINE = 0.35;
const MOST_TEXT_TEXTURES = 512, MOST_TEXT_WIDTHS = 4096;

class TextPainter {
    /** @param {Painter} painter */
    constructor(painter) {
        this.painter = painter;
        const canvas = document.createElement('canvas');
        this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', {willReadFrequently: true}));
        /** @type {Map<string, number>} */
        this.widths = new Map();
        /** @type {Map<string, {texture: WebGLTexture, width: number, height: number}>} the last used comes last */
        this.images = new Map();
    }

    /** @param {Font} font */
    useFont({height, bold}) {
        this.pen.font = `${bold ? 'bold ' : ''}${height}px ${FONT_FAMILIES}`;
        this.pen.textRendering = 'geometricPrecision'; // so that text is as wide at any scale
    }

    /**
     * @param {string} text
     * @param {Font} font
     */
    measure(text, font) {
        const key = `${font.height} ${text}`;
        let width = this.widths.get(key);
        if (width === undefined) {
            if (this.widths.size === MOST_TEXT_WIDTHS)
                this.widths.clear();
            this.useFont(font);
            width = this.pen.measureText(text).width;
            this.widths.set(key, width);
        }
        return width;
    }

    /**
     * White letters over a black shadow, so that a tint colours only the letters.
     * @param {string} text
     * @param {Font & {shadow: number}} font
     * @param {{width: number, kept: number}} span as in text_layout.h
     */
    render(text, font, span) {
        const {pen, painter} = this, {gl, scale} = painter, squeeze = span.width / span.kept;
        const middle = Math.ceil(HALF_LINE * font.height * scale.y);
        const width = pen.canvas.width = Math.ceil(Math.min(span.width + font.shadow, CANVAS_WIDTH) * scale.x);
        const height = pen.canvas.height = 2 * middle + Math.ceil(font.shadow * scale.y);
        const baseline = middle + Math.round(MIDDLE_TO_BASELINE * font.height * scale.y);
        this.useFont(font);
        for (const [colour, drop] of new Map([['black', font.shadow], ['white', 0]])) {
            pen.fillStyle = colour;
            pen.setTransform(squeeze * scale.x, 0, 0, scale.y, drop * scale.x, baseline + drop * scale.y);
            pen.fillText(text, 0, 0);
        }

        const texture = painter.newTexture();
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, pen.canvas);
        return {texture, width, height};
    }

    /**
     * @param {string} text
     * @param {Font & {shadow: number}} font
     * @param {number} colour 0xRRGGBB
     * @param {{left: number, middle: number, width: number, kept: number}} span
     */
    draw(text, font, colour, span) {
        const scale = this.painter.scale;
        const key = `${scale.x} ${font.height} ${span.width} ${text}`;
        const image = this.images.get(key) ?? this.render(text, font, span);
        this.images.delete(key);
        this.images.set(key, image);
        if (this.images.size > MOST_TEXT_TEXTURES) {
            const [[oldestKey, oldest]] = this.images;
            this.painter.gl.deleteTexture(oldest.texture);
            this.images.delete(oldestKey);
        }

        // On whole pixels of the screen, or it would blur.
        const left = Math.round(span.left * scale.x);
        const top = Math.round(span.middle * scale.y) - Math.ceil(HALF_LINE * font.height * scale.y);
        const box = {x: left / scale.x, y: top / scale.y, width: image.width / scale.x, height: image.height / scale.y};
        this.painter.image(image, box, colour);
    }
}
