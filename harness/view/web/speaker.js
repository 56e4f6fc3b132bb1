// Plays the sounds that audio.c hands over.
'use strict';
/* exported Speaker */

class Speaker {
    constructor() {
        /** @type {AudioContext | undefined} */
        this.context = undefined;
        /** @type {AudioBuffer[]} */
        this.sounds = [];
        /** @type {AudioBufferSourceNode[]} */
        this.playing = [];
    }

    /**
     * @param {number} which
     * @param {Float32Array} samples
     * @param {number} sampleRate
     */
    load(which, samples, sampleRate) {
        this.sounds[which] = new AudioBuffer({length: samples.length, sampleRate});
        this.sounds[which].getChannelData(0).set(samples);
    }

    /** Browsers allow sound only once the person has pressed something. */
    wake() {
        if (this.sounds.length === 0)
            return;
        this.context ??= new AudioContext();
        if (this.context.state !== 'running')
            this.context.resume().catch(() => {}); // without a device it stays silent, as the window does
    }

    /** @param {number} which */
    play(which) {
        if (this.context?.state !== 'running')
            return; // or they would all sound at once when it starts
        this.playing[which]?.stop();
        this.playing[which] = new AudioBufferSourceNode(this.context, {buffer: this.sounds[which]});
        this.playing[which].connect(this.context.destination);
        this.playing[which].start();
    }

    /**
     * @param {ModuleMemory} memory
     * @returns {Record<string, (...values: number[]) => void>}
     */
    imports(memory) {
        return {
            speaker_load: (which, at, count, rate) =>
                this.load(which, new Float32Array(memory.view().buffer, at, count), rate),
            speaker_play: which => this.play(which),
        };
    }

    close() {
        this.context?.close();
    }
}
