// Takes a player from the first screen to the saved file, and keeps their progress on the way.
'use strict';

const JOURNAL_PATH = '.play/journal', COMPLETE_FOLDER = '.play/complete/'; // as in play_entry.c
const STORE_MILLISECONDS = 1000;
const UNREACHABLE = 'The server can’t be reached. Trying again…';
/** @type {Status} */
const NO_STORAGE = {tone: 'bad', text: 'This browser won’t keep your progress, so save before you close or reload.'};

/** One player's play in this tab. */
class PlayRun {
    /**
     * @param {PlayPage} page
     * @param {StoredProgress} stored
     * @param {Progress} progress
     */
    constructor(page, stored, progress) {
        this.page = page;
        this.stored = stored;
        this.progress = progress;
        this.uploads = page.served ? new Uploads(progress.player.participant, () => this.showStatus()) : null;
        /** @type {View | null} */
        this.view = null;
        /** @type {Map<string, Uint8Array>} complete copies, as of the last match or save */
        this.recordings = new Map();
        this.matches = 0;
        this.playing = false;
        /** @type {string | null} the name of the file that holds all there is */
        this.savedAs = null;
    }

    async start() {
        const {player, journal} = this.progress, {play} = this.page;
        const files = pageFiles();
        files.write(JOURNAL_PATH, new TextEncoder().encode(journal));
        const config = {...play, player1: player.name || null, seed: player.seed, first: player.first,
            tag: [...play.tag, `participant=${player.participant}`]};
        const stage = gameScreen({save: () => this.save(), toggleFullScreen: () => this.view?.toggleFullScreen()});
        this.playing = true;
        this.view = await mountView(stage, {kind: 'play', config, files, onFrame: view => this.noteFrame(view),
            onClose: () => this.end(), onError: error => this.fail(error)});

        const keep = () => this.keep();
        setInterval(keep, STORE_MILLISECONDS);
        addEventListener('pagehide', keep);
        addEventListener('blur', keep);
        document.addEventListener('visibilitychange', keep);
        addEventListener('storage', () => this.stored.taken && this.leaveToOtherTab());
        addEventListener('beforeunload', event => this.isAtRisk() && event.preventDefault());
        this.showStatus();
    }

    keep() {
        if (this.stored.taken)
            this.leaveToOtherTab();
        if (!this.view || !this.playing)
            return;
        this.progress.journal = this.view.memory.text(this.view.exports.web_play_journal());
        this.stored.store(this.progress);
        this.showStatus();
    }

    /** The journal is stored first, so that a reload never goes back behind what was sent or saved. */
    collect() {
        this.keep();
        if (!this.view || !this.playing)
            return;
        const {exports, memory, files} = this.view;
        const failure = exports.web_play_copy_recordings();
        if (failure)
            throw new Error(memory.text(failure));

        for (const path of files.paths())
            if (path.startsWith(COMPLETE_FOLDER))
                this.recordings.set(path.slice(COMPLETE_FOLDER.length), files.read(path) ?? new Uint8Array());
        this.uploads?.send(this.recordings);
    }

    /** @param {View} view */
    noteFrame(view) {
        this.view = view; // the first frame may come before mountView returns
        const matches = view.exports.web_play_matches();
        if (matches === this.matches)
            return;
        this.matches = matches;
        document.querySelector('main')?.setAttribute('data-matches', String(matches)); // for tests to go by
        this.collect();
    }

    save() {
        this.collect();
        if (this.recordings.size === 0) {
            alert('No fight has started yet, so there is nothing to save.');
            return;
        }
        const name = `fights-${this.progress.player.participant.slice(0, 8)}.zip`;
        playElement('a', {href: URL.createObjectURL(zipFiles(this.recordings)), download: name}).click();
        if (this.playing)
            this.view?.focus();
        else
            this.savedAs = name;
        this.showStatus();
    }

    end() {
        if (!this.playing)
            return;
        this.progress.over = true;
        this.collect();
        if (!this.playing)
            return;
        this.playing = false;
        endScreen(this.page, this.recordings.size > 0, {save: () => this.save(), restart: () => this.restart()});
        this.showStatus();
    }

    /** @param {Error} error */
    fail(error) {
        if (!(error instanceof WebAssembly.RuntimeError))
            this.collect();
        this.playing = false;
        const save = this.recordings.size > 0 ? () => this.save() : null;
        failureScreen(this.page, error.message, {save, restart: () => this.restart()});
    }

    leaveToOtherTab() {
        if (!this.playing)
            return;
        this.playing = false;
        this.view?.close();
        otherTabScreen(() => location.reload());
    }

    restart() {
        this.savedAs = ''; // the player has been warned already
        restartPlay(this.stored);
    }

    /** Whether closing the tab now would lose fights, or leave them unsent. */
    isAtRisk() {
        if (this.savedAs !== null)
            return false;
        const upload = this.uploads?.state;
        if (this.progress.over && (upload === 'sending' || upload === 'retrying'))
            return true;
        return !this.stored.works && (this.playing || (this.recordings.size > 0 && upload !== 'arrived'));
    }

    /** @returns {Status} */
    status() {
        const {uploads, playing} = this;
        if (uploads?.state === 'refused') {
            const [reason] = uploads.refusals.values();
            return {tone: 'bad', text: 'Not everything has arrived. Save your fights and send the file instead. ' +
                `The server said: ${reason}`};
        }
        if (uploads?.state === 'retrying') {
            const advice = playing ? 'You can play on.' : 'Leave this page open, or save your fights and send those.';
            return {tone: 'bad', text: `${UNREACHABLE} ${advice}`};
        }
        if (uploads?.state === 'sending')
            return {tone: 'plain', text: 'Sending…'};
        if (uploads && !playing)
            return {tone: 'good', text: 'Everything has arrived. You can close this page.'};
        if (this.savedAs)
            return {tone: 'good', text: `Look for ${this.savedAs} in your downloads.`};
        if (!this.stored.works)
            return NO_STORAGE;
        if (uploads?.state === 'arrived')
            return {tone: 'good', text: 'Every finished match has arrived.'};
        return {tone: 'plain', text: playing ? 'Your progress is kept in this browser.' : ''};
    }

    showStatus() {
        showStatus(this.status());
    }
}

/** @param {StoredProgress} stored */
function restartPlay(stored) {
    stored.erase();
    location.reload();
}

/**
 * @param {PlayPage} page
 * @param {StoredProgress} stored
 * @param {Progress} progress
 */
function runPlay(page, stored, progress) {
    stored.claim();
    stored.store(progress);
    const run = new PlayRun(page, stored, progress);
    run.start().catch(error => run.fail(error));
}

/**
 * @param {PlayPage} page
 * @param {StoredProgress} stored
 * @param {Player} player
 */
async function beginPlay(page, stored, player) {
    if (page.served) {
        const uploads = new Uploads(player.participant, () => showStatus({tone: 'bad', text: UNREACHABLE}));
        const {first, error} = await uploads.join();
        if (error !== undefined) {
            showStatus({tone: 'bad', text: `You can’t join. The server said: ${error}`});
            return;
        }
        player.first = first ?? null;
    }
    if (stored.load()) // another tab has begun meanwhile
        showFirstScreen(page, stored);
    else
        runPlay(page, stored, {player, journal: '', over: false});
}

/**
 * @param {PlayPage} page
 * @param {StoredProgress} stored
 */
function showFirstScreen(page, stored) {
    const progress = stored.load();
    if (progress?.over) {
        runPlay(page, stored, progress);
    } else if (progress) {
        const resume = () => {
            const latest = stored.load(); // another tab may have played on
            return latest ? runPlay(page, stored, latest) : showFirstScreen(page, stored);
        };
        continueScreen(page, progress.player.name, {resume, restart: () => restartPlay(stored)});
    } else {
        const seed = page.play.seed ?? String(parseInt(randomHex(4), 16) >>> 2); // few enough digits to type
        const participant = randomHex(8);
        beginScreen(page, name => beginPlay(page, stored, {participant, name, seed, first: null}));
        if (!stored.works)
            showStatus(NO_STORAGE);
    }
}

function openPlayPage() {
    /** @type {PlayPage} */
    const page = pageConfig();
    const link = page.served ? ` ${location.pathname} ${new URLSearchParams(location.search).get('key')}` : '';
    const stored = new StoredProgress(page.id + link);
    try {
        showFirstScreen(page, stored);
    } catch {
        failureScreen(page, 'the stored progress is damaged', {save: null, restart: () => restartPlay(stored)});
    }
}

openPlayPage();
