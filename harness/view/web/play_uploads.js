// Talks to `runback serve`, as docs/reference/serve.md describes.
'use strict';
/* exported Uploads */

const FIRST_RETRY_SECONDS = 1, LONGEST_RETRY_SECONDS = 15, REQUEST_SECONDS = 120;

/**
 * @param {Uint8Array} bytes
 * @param {Uint8Array | undefined} other
 */
function sameBytes(bytes, other) {
    return other?.length === bytes.length && bytes.every((byte, i) => byte === other[i]);
}

class Uploads {
    /**
     * @param {string} participant
     * @param {() => void} onChange called whenever `state` may have changed
     */
    constructor(participant, onChange) {
        this.query = new URLSearchParams({key: new URLSearchParams(location.search).get('key') ?? '', participant});
        this.onChange = onChange;
        /** @type {Map<string, Uint8Array>} the latest of each recording */
        this.latest = new Map();
        /** @type {Set<string>} those of them that the server hasn't answered */
        this.waiting = new Set();
        /** @type {Map<string, string>} those that it refused, and why */
        this.refusals = new Map();
        this.unreachable = false;
    }

    /** @returns {'nothing' | 'sending' | 'retrying' | 'refused' | 'arrived'} */
    get state() {
        if (this.unreachable) return 'retrying';
        if (this.waiting.size > 0) return 'sending';
        if (this.refusals.size > 0) return 'refused';
        return this.latest.size > 0 ? 'arrived' : 'nothing';
    }

    /**
     * Asks until the server agrees, or refuses for good. Anything else, such as the page of a hotel's network, is no
     * answer.
     * @param {string} address
     * @param {'first' | 'stored'} expected a key of the answer
     * @param {Blob | null} body
     * @returns {Promise<{first?: number, error?: string}>}
     */
    async post(address, expected, body) {
        for (let seconds = FIRST_RETRY_SECONDS; ; seconds = Math.min(2 * seconds, LONGEST_RETRY_SECONDS)) {
            const request = {method: 'POST', body, signal: AbortSignal.timeout(1000 * REQUEST_SECONDS)};
            const response = await fetch(`${address}?${this.query}`, request).catch(() => null);
            const answer = await response?.json().catch(() => null);
            const status = response?.status ?? 0;
            const agreed = status === 200 && answer?.[expected] !== undefined;
            const refused = status >= 400 && status < 500 && status !== 408 && status !== 429;
            this.unreachable = !agreed && !refused;
            if (agreed) return answer;
            if (refused) return {error: String(answer?.error ?? `The server answered with status ${status}.`)};

            this.onChange();
            const wait = Number(response?.headers.get('Retry-After')) || seconds;
            await new Promise(resolve => setTimeout(resolve, 1000 * wait));
        }
    }

    join() {
        return this.post('join', 'first', null);
    }

    /**
     * Sends those that have changed. After a reload that is all of them, and the server ignores what it has.
     * @param {Map<string, Uint8Array>} recordings
     */
    send(recordings) {
        const idle = this.waiting.size === 0;
        for (const [name, bytes] of recordings) {
            if (sameBytes(bytes, this.latest.get(name))) continue;
            this.latest.set(name, bytes);
            this.waiting.add(name);
        }
        this.onChange();
        if (idle) this.sendWaiting();
    }

    async sendWaiting() {
        while (this.waiting.size > 0) {
            const [name] = this.waiting;
            const bytes = this.latest.get(name) ?? new Uint8Array();
            const {error} = await this.post('upload', 'stored', new Blob([Uint8Array.from(bytes)]));
            if (error === undefined) this.refusals.delete(name);
            else this.refusals.set(name, error);
            if (this.latest.get(name) === bytes) this.waiting.delete(name);
            this.onChange();
        }
    }
}
