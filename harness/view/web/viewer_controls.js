// The viewer's slider and buttons, so that a mouse or a finger is enough. Most of them press a key.
'use strict';
/* exported addViewerControls */

/**
 * @typedef {object} ViewerButton
 * @property {string | ((state: ViewerState) => string)} text
 * @property {string | ((viewer: Viewer) => void)} does a key's code, or a call
 * @property {(state: ViewerState) => boolean} [when] it is shown; always, if absent
 */

/** @type {ViewerButton[][]} Each group stays together when the row wraps. */
const VIEWER_BUTTONS = [
    [
        {text: state => (state.playing ? 'Pause' : 'Play'), does: viewer => viewer.playOrPause()},
        {text: '‹ Frame', does: 'ArrowLeft'},
        {text: 'Frame ›', does: 'ArrowRight'},
    ],
    [
        {text: '‹ Hit', does: 'KeyP'},
        {text: 'Hit ›', does: 'KeyN'},
    ],
    [
        {text: 'Slower', does: 'ArrowDown'},
        {text: 'Faster', does: 'ArrowUp'},
    ],
    [{text: 'Replay the moment', does: viewer => viewer.replayMoment(), when: state => state.moment > 0}],
    [
        {text: 'Next duel', does: 'KeyZ', when: state => state.brawl && state.shows !== 'fields'},
        {text: 'Whole field', does: 'Escape', when: state => state.brawl && state.shows === 'duel'},
    ],
    [
        {text: 'Earlier fields', does: 'PageUp', when: state => state.shows === 'fields'},
        {text: 'More fields', does: 'PageDown', when: state => state.shows === 'fields'},
    ],
    [
        {text: 'Shapes', does: 'KeyV', when: state => state.shows === 'duel'},
        {text: state => (state.paired ? 'Other side’s thoughts' : 'Thoughts'), does: 'Tab'},
    ],
    [
        {text: 'Full screen', does: viewer => viewer.toggleFullScreen(), when: () => document.fullscreenEnabled},
        {text: 'Close', does: viewer => viewer.close()},
    ],
];

/**
 * @param {HTMLElement} parent
 * @param {Viewer} viewer
 * @returns {(state: ViewerState) => void} brings it up to date
 */
function addViewerSlider(parent, viewer) {
    const row = addChild(parent, 'div', 'viewer-row');
    const slider = addChild(row, 'input', 'viewer-slider');
    const position = addChild(row, 'span', 'viewer-position');
    slider.type = 'range';
    slider.setAttribute('aria-label', 'Frame');
    slider.addEventListener('input', () => viewer.seek(slider.valueAsNumber));
    return state => {
        slider.min = String(state.first);
        slider.max = String(state.last);
        slider.valueAsNumber = state.frame;
        setText(position, `Frame ${state.frame}, ${state.speed / 100}×`);
    };
}

/**
 * @param {HTMLElement} parent
 * @param {Viewer} viewer
 * @param {ViewerButton} button
 * @returns {(state: ViewerState) => void} brings it up to date
 */
function addViewerButton(parent, viewer, {text, does, when = () => true}) {
    const button = addButton(parent, '', () => (typeof does === 'string' ? viewer.press(does) : does(viewer)));
    return state => {
        setText(button, typeof text === 'string' ? text : text(state));
        button.hidden = !when(state);
    };
}

/**
 * @param {HTMLElement} parent
 * @param {Viewer} viewer
 * @returns {(state: ViewerState) => void} brings them up to date
 */
function addViewerControls(parent, viewer) {
    const updates = [addViewerSlider(parent, viewer)];
    const row = addChild(parent, 'div', 'viewer-row');
    for (const buttons of VIEWER_BUTTONS) {
        const group = addChild(row, 'span', 'viewer-group');
        updates.push(...buttons.map(button => addViewerButton(group, viewer, button)));
    }
    return state => updates.forEach(update => update(state));
}
