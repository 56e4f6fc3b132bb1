// Draws what canvas.c asks for, with WebGL.
'use strict';
/* exported Painter */

/** The view's own coordinates, whatever the element's size. */
const CANVAS_WIDTH = 1280, CANVAS_HEIGHT = 720;

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const VERTEX_SHADER = `
    attribute vec2 position;
    attribute vec4 colour;
    uniform vec4 box;
    varying vec4 tint;
    varying vec2 inBox;
    void main() {
        tint = colour;
        inBox = position;
        vec2 share = (box.xy + position * box.zw) / vec2(${CANVAS_WIDTH}, ${CANVAS_HEIGHT});
        gl_Position = vec4(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0, 1);
    }`;

const SHAPE_SHADER = `
    precision mediump float;
    varying vec4 tint;
    void main() {
        gl_FragColor = vec4(tint.rgb * tint.a, tint.a);
    }`;

// It blends only across the one screen pixel where two of the image's pixels meet, so they stay sharp and equally wide.
const IMAGE_SHADER = `
    precision highp float;
    uniform sampler2D image;
    uniform vec2 size, zoom;
    varying vec4 tint;
    varying vec2 inBox;
    void main() {
        vec2 at = inBox * size, fromCentre = fract(at) - 0.5, solid = 0.5 - 0.5 / zoom;
        vec2 blended = (fromCentre - clamp(fromCentre, -solid, solid)) * zoom;
        gl_FragColor = tint * texture2D(image, (floor(at) + 0.5 + blended) / size);
    }`;

const POSITION = 0, COLOUR = 1, VERTEX_BYTES = 12;

class Painter {
    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        const gl = canvas.getContext('webgl', {alpha: false, depth: false});
        if (!gl)
            throw new Error('this browser has no WebGL. Turn on its hardware acceleration, or try another browser');
        this.gl = gl;
        this.shapes = this.link(SHAPE_SHADER);
        this.images = this.link(IMAGE_SHADER);
        this.vertices = gl.createBuffer();
        this.square = gl.createBuffer();
        gl.bindBuffer(gl.ARRAY_BUFFER, this.square);
        gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
        this.pixelTexture = this.newTexture();

        gl.enableVertexAttribArray(POSITION);
        gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
        gl.enable(gl.BLEND);
        gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    }

    /** @param {string} fragmentShader */
    link(fragmentShader) {
        const gl = this.gl, program = gl.createProgram();
        const sources = new Map([[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, fragmentShader]]);
        for (const [kind, source] of sources) {
            const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
            gl.shaderSource(shader, source);
            gl.compileShader(shader);
            gl.attachShader(program, shader);
        }
        gl.bindAttribLocation(program, POSITION, 'position');
        gl.bindAttribLocation(program, COLOUR, 'colour');
        gl.linkProgram(program);
        if (!gl.getProgramParameter(program, gl.LINK_STATUS))
            throw new Error(`WebGL refused a shader: ${gl.getProgramInfoLog(program)}`);

        const [box, size, zoom] = ['box', 'size', 'zoom'].map(name => gl.getUniformLocation(program, name));
        return {program, box, size, zoom};
    }

    /** It is left bound. */
    newTexture() {
        const gl = this.gl, texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
        return texture;
    }

    /** Screen pixels for each of the view's, across and down. */
    get scale() {
        return {x: this.gl.drawingBufferWidth / CANVAS_WIDTH, y: this.gl.drawingBufferHeight / CANVAS_HEIGHT};
    }

    begin() {
        const gl = this.gl;
        gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
        gl.disable(gl.SCISSOR_TEST);
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.enable(gl.SCISSOR_TEST);
    }

    /** @param {Box} box */
    clip({x, y, width, height}) {
        const scale = this.scale;
        const left = Math.round(x * scale.x), right = Math.round((x + width) * scale.x);
        const top = Math.round(y * scale.y), bottom = Math.round((y + height) * scale.y);
        this.gl.scissor(left, this.gl.drawingBufferHeight - bottom, right - left, bottom - top);
    }

    /** @param {Uint8Array} vertices as canvas.h lays them out */
    triangles(vertices) {
        const gl = this.gl;
        gl.useProgram(this.shapes.program);
        gl.uniform4f(this.shapes.box, 0, 0, 1, 1);
        gl.bindBuffer(gl.ARRAY_BUFFER, this.vertices);
        gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
        gl.vertexAttribPointer(POSITION, 2, gl.FLOAT, false, VERTEX_BYTES, 0);
        gl.enableVertexAttribArray(COLOUR);
        gl.vertexAttribPointer(COLOUR, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 8);
        gl.drawArrays(gl.TRIANGLES, 0, vertices.length / VERTEX_BYTES);
    }

    /**
     * @param {Uint8Array} colours red, green, blue and opacity
     * @param {number} width
     * @param {number} height
     * @param {Box} box
     */
    pixels(colours, width, height, box) {
        const gl = this.gl;
        gl.bindTexture(gl.TEXTURE_2D, this.pixelTexture);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, colours);
        this.image({texture: this.pixelTexture, width, height}, box, 0xffffff);
    }

    /**
     * @param {{texture: WebGLTexture, width: number, height: number}} image
     * @param {Box} box
     * @param {number} tint 0xRRGGBB
     */
    image({texture, width, height}, box, tint) {
        const gl = this.gl, scale = this.scale;
        gl.useProgram(this.images.program);
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.uniform4f(this.images.box, box.x, box.y, box.width, box.height);
        gl.uniform2f(this.images.size, width, height);
        gl.uniform2f(this.images.zoom, Math.max(box.width * scale.x / width, 1),
            Math.max(box.height * scale.y / height, 1));
        gl.bindBuffer(gl.ARRAY_BUFFER, this.square);
        gl.vertexAttribPointer(POSITION, 2, gl.FLOAT, false, 0, 0);
        gl.disableVertexAttribArray(COLOUR);
        gl.vertexAttrib3f(COLOUR, (tint >> 16 & 255) / 255, (tint >> 8 & 255) / 255, (tint & 255) / 255);
        gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }

    /** A page may have only so many contexts at once. */
    close() {
        this.gl.getExtension('WEBGL_lose_context')?.loseContext();
    }
}
