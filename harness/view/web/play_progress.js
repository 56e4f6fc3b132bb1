// Keeps a player's progress in the browser. It uses localStorage, whose writes finish even as a tab closes.
'use strict';
/* exported StoredProgress, randomHex */

/**
 * @typedef {object} Player
 * @property {string} participant a random id
 * @property {string} name or ''
 * @property {string} seed
 * @property {number | null} first which blind AI the server put first; null leaves that to the id
 */

/**
 * @typedef {object} Progress
 * @property {Player} player
 * @property {string} journal as view/play/journal.h describes it
 * @property {boolean} over
 */

/** @param {number} bytes */
function randomHex(bytes) {
    const drawn = crypto.getRandomValues(new Uint8Array(bytes));
    return Array.from(drawn, byte => byte.toString(16).padStart(2, '0')).join('');
}

/** Of the tabs that show one playtest, only the last to claim it may write. */
class StoredProgress {
    /** @param {string} playtest tells it from others on the same origin */
    constructor(playtest) {
        this.key = `runback ${playtest}`;
        this.ownerKey = `${this.key} owner`;
        this.tab = randomHex(8);
        this.claimed = false;
        /** Whether the last write was stored. A browser may refuse storage, or have no room. */
        this.works = true;
        this.write(`${this.key} trial`, '');
        this.write(`${this.key} trial`, null);
    }

    /** @param {string} key */
    read(key) {
        try {
            return localStorage.getItem(key);
        } catch {
            return null;
        }
    }

    /**
     * @param {string} key
     * @param {string | null} value null removes it
     */
    write(key, value) {
        try {
            if (value === null) {
                localStorage.removeItem(key);
            } else {
                localStorage.setItem(key, value);
                this.works = true;
            }
        } catch {
            this.works = false;
        }
    }

    /** @returns {Progress | null} */
    load() {
        return JSON.parse(this.read(this.key) ?? 'null');
    }

    claim() {
        this.write(this.ownerKey, this.tab);
        this.claimed = this.works;
    }

    /** Whether another tab has claimed it since this one did. */
    get taken() {
        const owner = this.read(this.ownerKey);
        return this.claimed && owner !== null && owner !== this.tab;
    }

    /** @param {Progress} progress */
    store(progress) {
        if (!this.taken) this.write(this.key, JSON.stringify(progress));
    }

    erase() {
        this.claim();
        this.write(this.key, null);
    }
}
