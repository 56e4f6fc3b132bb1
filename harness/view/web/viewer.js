// The viewer of `watch`: its picture, its buttons, and for a narrow screen the AI's thoughts as text.
'use strict';
/* exported mountViewer */

/**
 * What view/web/watch_entry.c says of the viewer. Frames are as the first recording numbers them.
 * @typedef {object} ViewerState
 * @property {number} frame
 * @property {number} first
 * @property {number} last
 * @property {number} moment the frame that it was opened on, or else where two fights part; or -1
 * @property {number} speed in percent
 * @property {boolean} playing
 * @property {boolean} paired there are two recordings
 * @property {boolean} brawl
 * @property {'duel' | 'field' | 'fields' | 'picture'} shows
 */

/**
 * @typedef {object} Viewer
 * @property {(code: string) => void} press a key, by its KeyboardEvent.code
 * @property {() => void} playOrPause
 * @property {(frame: number) => void} seek and pause
 * @property {() => void} replayMoment plays up to the moment from a little before it
 * @property {() => void} toggleFullScreen
 * @property {() => void} close
 */

/**
 * @param {HTMLElement} parent
 * @param {Record<string, unknown>} config
 * @param {MemoryFiles} files
 * @param {() => void} onClose
 * @returns {Promise<Viewer>}
 */
async function mountViewer(parent, config, files, onClose) {
    const root = addChild(parent, 'div', 'viewer');
    const picture = addChild(root, 'div', 'viewer-picture');
    let showState = () => {};
    const view = await mountView(picture, {
        kind: 'watch',
        config,
        files,
        onFrame: () => showState(),
        onClose: () => {
            showState = () => {};
            root.remove();
            onClose();
        },
    });

    /** @type {Viewer} */
    const viewer = {
        press: code => view.press(code),
        playOrPause: () => view.exports.watch_play_or_pause(),
        seek: frame => view.exports.watch_seek(frame),
        replayMoment: () => view.exports.watch_replay_moment(),
        toggleFullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()),
        close: () => view.close(),
    };
    const showControls = addViewerControls(addChild(root, 'div', 'viewer-controls'), viewer);
    const thoughts = addChild(root, 'pre', 'viewer-thoughts');
    showState = () => {
        showControls(JSON.parse(view.memory.text(view.exports.watch_state())));
        setText(thoughts, view.memory.text(view.exports.watch_thoughts()));
    };
    showState();
    return viewer;
}
