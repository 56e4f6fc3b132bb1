// What the page shows around the game. It names no AI, so it can't unblind a playtest.
'use strict';
/* exported beginScreen, continueScreen, endScreen, failureScreen, gameScreen, otherTabScreen */
/* exported playElement, showStatus */

/**
 * @typedef {object} PlayPage what harness/web/play_page.c says of it
 * @property {string} id
 * @property {boolean} served
 * @property {{blind: string[], blind_matches: number, tag: string[], seed?: string, player1?: string}} play
 *
 * @typedef {{text: string, tone: 'plain' | 'good' | 'bad'}} Status
 */

const LONGEST_NAME = 40;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children strings stay text
 */
function playElement(tag, properties, ...children) {
    const made = document.createElement(tag);
    Object.assign(made, properties);
    made.append(...children);
    return made;
}

/**
 * @param {string} id
 * @param {string} label
 * @param {() => void} onclick
 */
function playButton(id, label, onclick, className = '') {
    return playElement('button', {id, type: 'button', className, onclick}, label);
}

/** @param {string} text */
function paragraph(text) {
    return playElement('p', {}, text);
}

/**
 * @param {string} summary
 * @param {Node} contents
 */
function folded(summary, contents) {
    return playElement('details', {}, playElement('summary', {}, summary), contents);
}

function statusLine() {
    const line = playElement('p', {id: 'status'});
    line.setAttribute('role', 'status');
    return line;
}

/** @param {Status} status */
function showStatus({text, tone}) {
    const line = document.getElementById('status');
    if (line && line.textContent !== text)
        Object.assign(line, {textContent: text, className: tone});
}

/** @param {HTMLElement} screen */
function showScreen(screen) {
    document.querySelector('main')?.remove();
    document.body.prepend(screen);
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Node[]} children
 */
function showCard(id, title, ...children) {
    showScreen(playElement('main', {id, className: 'card'}, playElement('h1', {}, title), ...children));
}

/** @param {PlayPage} page */
function titleOf(page) {
    return page.play.blind.length > 0 ? 'Playtest' : 'Runback';
}

/**
 * @param {PlayPage} page
 * @param {(name: string) => void} begin
 */
function beginScreen(page, begin) {
    const blind = page.play.blind.length > 0, matches = page.play.blind_matches;
    const plan = `You will warm up, play ${matches} ${matches === 1 ? 'match' : 'matches'} against each of two ` +
        'computer opponents, and answer three questions.';
    const recorded = [
        'the game’s buttons that you press in each fight, and what happens',
        ...blind ? ['your three answers'] : [],
        'the date, the time and your time zone',
        'a random id, and your name if you give one',
    ];
    const sending = page.served ?
        `After each match, all of that is sent to ${location.host}, for whoever gave you this link.` :
        'Nothing is sent. At the end you save one file, and you choose who gets it.';

    const name = playElement('input', {id: 'name', maxLength: LONGEST_NAME, value: page.play.player1 ?? ''});
    const button = playElement('button', {id: 'begin', className: 'main'}, 'Start');
    const label = playElement('label', {}, 'Your name (optional)', name);
    const form = playElement('form', {}, label, button);
    form.onsubmit = event => {
        event.preventDefault();
        button.disabled = true;
        begin(name.value.replace(/\p{Cc}/gu, ' ').trim());
    };

    showCard('begin-screen', titleOf(page),
        paragraph(`${blind ? plan : 'This is a small fighting game.'} You need a keyboard or a game controller.`),
        playElement('h2', {}, 'What is recorded'),
        playElement('ul', {}, ...recorded.map(item => playElement('li', {}, item))),
        paragraph(sending), form, statusLine(), folded('Licences', playElement('pre', {}, pageText('notices'))));
    name.focus({preventScroll: true});
}

/** @param {() => void} restart */
function restartButton(restart) {
    const warning = 'This erases the fights from this browser. Any that were not saved or sent will be lost.';
    return playButton('restart', 'Start again as a new player', () => confirm(warning) && restart(), 'quiet');
}

/** @param {Node[]} buttons */
function buttonRow(...buttons) {
    return playElement('div', {className: 'buttons'}, ...buttons);
}

/**
 * @param {PlayPage} page
 * @param {string} name
 * @param {{resume: () => void, restart: () => void}} actions
 */
function continueScreen(page, name, {resume, restart}) {
    const button = playButton('continue', 'Continue', resume, 'main');
    showCard('continue-screen', titleOf(page),
        paragraph(`Welcome back${name ? `, ${name}` : ''}. You can go on from where you stopped.`),
        paragraph(`Your fights are recorded, and ${page.served ? `sent to ${location.host}` : 'nothing is sent'}.`),
        buttonRow(button, restartButton(restart)));
    button.focus();
}

/**
 * @param {{save: () => void, toggleFullScreen: () => void}} actions
 * @returns {HTMLElement} where the game goes
 */
function gameScreen({save, toggleFullScreen}) {
    const stage = playElement('div', {className: 'stage'});
    const buttons = buttonRow(playButton('full-screen', 'Full screen', toggleFullScreen),
        playButton('save', 'Save fights so far', save));
    showScreen(playElement('main', {id: 'game-screen'}, stage, playElement('footer', {}, statusLine(), buttons)));
    return stage;
}

/**
 * The save button doesn't take the focus, since the player may still be pressing Enter.
 * @param {PlayPage} page
 * @param {boolean} hasFights
 * @param {{save: () => void, restart: () => void}} actions
 */
function endScreen(page, hasFights, {save, restart}) {
    if (!hasFights) {
        showCard('end-screen', titleOf(page), paragraph('No fight was started, so nothing was recorded.'),
            buttonRow(playButton('restart', 'Start again', restart, 'main')));
        return;
    }
    const advice = page.served ? 'You can also keep a copy of your fights.' :
        'One step is left. Save your fights, and send the file to whoever asked you to play.';
    showCard('end-screen', 'Thank you', ...page.served ? [statusLine()] : [], paragraph(advice),
        buttonRow(playButton('save', 'Save my fights', save, 'main'), restartButton(restart)),
        ...page.served ? [] : [statusLine()]);
}

/**
 * @param {PlayPage} page
 * @param {string} reason
 * @param {{save: (() => void) | null, restart: () => void}} actions
 */
function failureScreen(page, reason, {save, restart}) {
    const cause = playElement('p', {className: 'bad'}, `The cause: ${reason}.`);
    const unblinds = page.play.blind.some(agent => reason.includes(agent.split(':')[0]));
    showCard('failure-screen', 'The game has stopped', unblinds ? folded('For the organiser', cause) : cause,
        paragraph('Reload the page to try again, or tell whoever asked you to play.'),
        buttonRow(...save ? [playButton('save', 'Save my fights', save, 'main')] : [], restartButton(restart)));
}

/** @param {() => void} resume */
function otherTabScreen(resume) {
    showCard('other-tab-screen', 'Open in another tab', paragraph('The game has gone on in another tab or window.'),
        buttonRow(playButton('continue', 'Continue here', resume, 'main')));
}
